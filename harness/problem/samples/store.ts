import type { Allowance } from '../../exec/program.js';
import type { Sample } from '../../model/problem.js';
/** Where one tool keeps the samples of a program. */
export interface SampleStore {
  readonly samples: readonly Sample[];
  readonly limits?: Partial<Allowance>;
  readonly isInteractive?: boolean;
  /** The files that hold them. */
  readonly files: readonly string[];
  /** Adds a sample in the tool's own form, and returns the file that has it. `id` is its finding's. */
  keep(input: string, output: string | undefined, id: string): string;
}

/** Undefined unless the tool has left samples of `source` in this folder. */
export type SampleFinder = (folder: string, source: string) => SampleStore | undefined;
