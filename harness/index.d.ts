import type { Arbitrary } from 'fast-check';
import type { Counterexample, ProblemDefinition, SolverDefinition } from './inputs/definition.js';

export type { Count, Io } from './format/io.js';
export type { Counterexample, InputOf, Story } from './inputs/definition.js';

/** Declares a problem: the default export of `generators/<problem>.ts`. */
export function problem<T>(definition: ProblemDefinition<T>): ProblemDefinition<T>;

/** Declares an oracle or a reference: the default export of its file. */
export function solver<T>(definition: SolverDefinition<T>): SolverDefinition<T>;

/** The problem's small legal cases, for `fc.assert`. They shrink to legal cases only. */
export function arbitrary<T>(problem: ProblemDefinition<T>): Arbitrary<{ text: string; value: T }>;

/** Searches for a case on which `solve` differs from the oracle, and shrinks it. Resolves to null if there is none. */
export function differential<T>(
  problem: ProblemDefinition<T>,
  oracle: SolverDefinition<T>,
  solve: (input: T, text: string) => string | number | bigint,
  options?: { seed?: string | number; cases?: number },
): Promise<Counterexample | null>;
