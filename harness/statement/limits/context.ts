// What every step that looks for limits needs.

import type { Language } from '../languages/language.js';
import type { Claiming } from '../text/claims.js';
import type { Field } from './field.js';
import type { StatedLimits } from './stated.js';
import type { Subjects } from './subjects.js';

export interface Context {
  readonly fields: readonly Field[];
  readonly sentences: readonly Claiming[];
  readonly language: Language;
  readonly subjects: Subjects;
  readonly stated: StatedLimits;
}
