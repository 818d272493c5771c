import { ENGLISH } from './english.js';
import { KOREAN } from './korean.js';
import type { Language } from './language.js';

export const LANGUAGES: Readonly<Record<string, Language>> = { english: ENGLISH, korean: KOREAN };
