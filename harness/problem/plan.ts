import type { Allowance, Program } from '../run/program.js';

/** Where a problem is defined. A `check` finding stores this, to be replayed later. */
export type Origin =
  | { kind: 'registered'; name: string }
  | { kind: 'folder'; folder: string; include: string[] }
  | { kind: 'classic'; generator: string; oracle: string; validator?: string; samples?: string; include: string[] };

/** An input that the problem comes with. */
export interface Sample {
  readonly name: string;
  readonly input: string;
  readonly output?: string;
}

export type SolverPlan = { readonly name: string } & (
  | { readonly kind: 'module'; readonly module: string }
  | { readonly kind: 'program'; readonly program: Program; readonly seconds: number }
);

export interface ProgramInputsPlan {
  readonly kind: 'programs';
  /** Each takes a seed as its first argument. */
  readonly generators: readonly { name: string; program: Program }[];
  /** Each prints one fixed input. */
  readonly singles: readonly { name: string; program: Program }[];
  /** Changes when the source of a generator or a single does. */
  readonly sourcesHash: string;
  readonly validator?: Program;
  /** The validator built on our own header, which records and replays its calls. */
  readonly recorder?: Program;
  /** Whether to edit inputs although nothing can check them. */
  readonly uncheckedEdits: boolean;
}

/** A problem with all its programs built, as plain data that any worker can load. */
export interface ProblemPlan {
  readonly name: string;
  readonly title?: string;
  readonly origin: Origin;
  readonly allowance: Allowance;
  readonly samples: readonly Sample[];
  readonly inputs: { readonly kind: 'module'; readonly module: string } | ProgramInputsPlan;
  readonly oracle?: SolverPlan;
  readonly reference?: SolverPlan;
  readonly testlibChecker?: Program;
}

/** With no validator, an input is known to be legal only for as long as the generators that made it are unchanged. */
export const voucherOf = ({ inputs }: ProblemPlan): string | undefined =>
  inputs.kind === 'programs' && !inputs.validator ? inputs.sourcesHash : undefined;
