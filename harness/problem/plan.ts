import { digest } from '../bundle.js';
import type { Program } from '../exec/program.js';
import type { ProgramInputsPlan } from '../inputs/programs/plan.js';
import type { Comparing } from '../judge/checker.js';
import type { CheckerConvention } from '../judge/program-checker.js';
import type { Origin, Sample } from '../model/problem.js';

export type SolverPlan = { readonly name: string; readonly isBruteForce: boolean } & (
  | { readonly kind: 'module'; readonly module: string }
  | { readonly kind: 'program'; readonly program: Program; readonly sanitized?: Program; readonly seconds: number }
);

/** A problem with all its programs built, as plain data that any worker can load. */
export interface ProblemPlan {
  readonly name: string;
  readonly origin: Origin;
  readonly samples: readonly Sample[];
  readonly inputs: { readonly kind: 'module'; readonly module: string } | ProgramInputsPlan;
  readonly oracle?: SolverPlan;
  readonly reference?: SolverPlan;
  readonly checker?: { readonly program: Program; readonly convention: CheckerConvention };
  /** It adds to what a TypeScript problem says. */
  readonly comparing?: Comparing;
  /** Whether the run is for a count of cases, and so can wait longer for an answer. */
  readonly patient: boolean;
  /** It has the first generator alone, and nothing to stretch or shrink with. */
  readonly isPartial?: boolean;
}

/** With no validator, an input is known to be legal only for as long as the generators that made it are unchanged. */
export const generatorsHashOf = ({ inputs }: ProblemPlan): string | undefined =>
  inputs.kind === 'programs' && !inputs.validator ? inputs.sourcesHash : undefined;

/** The judge that is itself tried as a candidate. Its hash changes when its source does. */
export function referenceOf({ oracle, reference = oracle }: ProblemPlan): { name: string; hash: string } | undefined {
  if (!reference) return undefined;
  const built = reference.kind === 'module' ? reference.module.slice(-24) : reference.program.folder.slice(-20);
  return { name: reference.name, hash: digest(built) };
}
