import type { Copier } from './copies.js';

/** By the language's id. */
export const COPIERS: Readonly<Partial<Record<string, Copier>>> = {};
