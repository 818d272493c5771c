import { codeOnly, SLASH_SYNTAX } from '../repair.js';
import type { Copier } from './copies.js';
import { javaCopier } from './java.js';
import { nativeCopier } from './native/index.js';

/** By the language's id. */
export const COPIERS: Readonly<Partial<Record<string, Copier>>> = {
  c: nativeCopier,
  cpp: nativeCopier,
  java: javaCopier,
};

const CHANCE =
  /random|\bmt19937|\bchrono\b|\b(\w?rand\w*|\w*shuffle|clock|time|nanoTime|currentTimeMillis|Date\.now)\s*\(/i;

/** Whether a source may draw on chance or on the clock. */
export const usesChance = (source: string): boolean =>
  CHANCE.test(codeOnly(source, SLASH_SYNTAX).replace(/^\s*(#|using\b).*/gm, ''));
