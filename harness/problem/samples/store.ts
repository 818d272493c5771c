import type { Allowance } from '../../exec/program.js';
import type { Sample } from '../../model/problem.js';
/** Where one tool keeps the samples of a program. */
export interface SampleStore {
  readonly samples: readonly Sample[];
  readonly limits?: Partial<Allowance>;
  readonly isInteractive?: boolean;
  /** The error that the problem allows in a number. */
  readonly tolerance?: number;
  /** A Python program that is called as cph calls its checkers, and the file that names it. It may not exist. */
  readonly checker?: { readonly file: string; readonly namedIn: string };
  /** The files that all of this was read from. */
  readonly files: readonly string[];
  /** Adds a sample in the tool's own form, and returns the file that has it. `id` is its finding's. */
  keep(input: string, output: string | undefined, id: string): string;
}

/** Undefined unless the tool has left samples of `source` in this folder. */
export type SampleFinder = (folder: string, source: string) => SampleStore | undefined;
