import type { Copier } from './copies.js';
import { javaCopier } from './java.js';
import { nativeCopier } from './native/index.js';

/** By the language's id. */
export const COPIERS: Readonly<Partial<Record<string, Copier>>> = {
  c: nativeCopier,
  cpp: nativeCopier,
  java: javaCopier,
};
