import { digest } from '../bundle.js';

/** Texts that differ only in white space get the same fingerprint. */
export const fingerprintOf = (text: string): string => digest(text.trim().split(/\s+/).join(' ')).slice(0, 12);
