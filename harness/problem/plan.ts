import { statSync } from 'node:fs';
import { LIMITS } from '../base/limits.js';
import { readData } from '../build/source.js';
import { digest } from '../bundle.js';
import type { Program } from '../exec/program.js';
import type { ProgramInputsPlan } from '../inputs/programs/plan.js';
import type { SeededGenerator } from '../inputs/programs/seeded-calls.js';
import type { ValidatorPlan } from '../inputs/validators.js';
import type { Comparing } from '../judge/checker.js';
import { sameTokens } from '../judge/checker.js';
import type { CheckerPlan } from '../judge/program-checker.js';
import type { Legality } from '../model/finding.js';
import type { Policy } from '../model/policy.js';
import type { Origin, Sample } from '../model/problem.js';
import { hasModelValidator } from '../model/problem.js';
import type { Signature } from '../model/signature.js';
import type { NotationInputs } from './description.js';
import type { PackageContents, PackageTest } from './packages/contents.js';

/** `checked` is a copy that reports undefined behaviour, and shifts past their range. */
export type SolverPlan = {
  readonly name: string;
  readonly isBruteForce: boolean;
  /** For an oracle that asserts what a legal input is: how it says that an assertion has failed. */
  readonly assertion?: RegExp;
} & (
  | { readonly kind: 'module'; readonly module: string; readonly checked?: string }
  | { readonly kind: 'program'; readonly program: Program; readonly checked?: Program; readonly seconds: number }
);

export type InteractorPlan =
  | { readonly kind: 'defined' }
  | {
      readonly kind: 'program';
      readonly program: Program;
      /** Its arguments in the search, if it is called as ICPC's output validators are. */
      readonly icpcFlags?: readonly string[];
      /** Its sources, and a shell command that builds and runs them on the files `input` and `answer`. */
      readonly standalone: { readonly files: Readonly<Record<string, string>>; readonly shell: string };
    };

/** A generator that does not build leaves the reason. */
export type PlannedTest = PackageTest<Program | { readonly failure: string }>;

/** How a package's checker is called on an input that is none of its tests. */
export interface SearchedGroup {
  /** There are several lists where groups differ in these arguments alone. */
  readonly checkerArguments: readonly (readonly string[])[];
  /** Where there is no checker: what each group's arguments come to, by their JSON. */
  readonly comparings: Readonly<Record<string, Comparing>>;
}

/** What an answer file holds where it is no output: always the same text, an output's first line, or who knows what. */
export type AnswerKind =
  { readonly kind: 'constant'; readonly text: string } | { readonly kind: 'first-line' } | { readonly kind: 'unknown' };

/** A problem with all its programs built, as plain data that any worker can load. */
export interface ProblemPlan {
  readonly name: string;
  readonly origin: Origin;
  readonly samples: readonly Sample[];
  readonly signature?: Signature;
  readonly inputs:
    | { readonly kind: 'module'; readonly module: string }
    | NotationInputs
    | ProgramInputsPlan
    | {
        readonly kind: 'checktestdata';
        readonly name: string;
        readonly source: string;
        readonly examples: readonly string[];
      };
  /** A package's and the user's, which have the last word on every input. */
  readonly validators?: readonly ValidatorPlan[];
  readonly hasUnrunValidator?: boolean;
  /** What was passed over as its files were read. */
  readonly notes?: readonly string[];
  /** A package's own tests, its samples among them. */
  readonly tests: readonly PlannedTest[];
  /** A package's own, which give cases beside `inputs`. */
  readonly generators?: readonly SeededGenerator[];
  readonly testBytes?: PackageContents['testBytes'];
  readonly group?: SearchedGroup;
  readonly answerKind?: AnswerKind;
  readonly interactor?: InteractorPlan;
  readonly oracle?: SolverPlan;
  readonly moreOracles?: readonly SolverPlan[];
  readonly reference?: SolverPlan;
  readonly checker?: CheckerPlan;
  /** It adds to what a TypeScript problem says. */
  readonly comparing?: Comparing;
  /** Several outputs may be right, and no checker says which. */
  readonly hasManyAnswers?: boolean;
  readonly pace: Policy['pace'];
  /** The oracle has contradicted the reference, which therefore answers nothing alone. */
  readonly isDisputed?: boolean;
  /** It has the first generator alone, and nothing to make longer cases or to shrink with. */
  readonly isPartial?: boolean;
}

/** With no validator, an input is known to be legal only for as long as the generators that made it are unchanged. */
export const generatorsHashOf = ({ inputs }: ProblemPlan): string | undefined =>
  inputs.kind === 'programs' && !inputs.validator ? inputs.sourcesHash : undefined;

/** The judge that is itself tried as a candidate. Its hash changes when its source does. */
export function referenceOf({
  oracle,
  reference = oracle,
  moreOracles = [],
}: ProblemPlan): { name: string; hash: string } | undefined {
  if (!reference) return undefined;
  const judges = moreOracles.length > 0 ? moreOracles : [reference];
  const built = judges.map((judge) =>
    judge.kind === 'module' ? judge.module.slice(-24) : judge.program.folder.slice(-20),
  );
  return { name: judges.map(({ name }) => name).join(', '), hash: digest(...built) };
}

export const hasSecondJudge = ({ oracle, reference, moreOracles = [] }: ProblemPlan): boolean =>
  !!(oracle && reference) || moreOracles.length > 0;

/** Whether a package shows neither a format nor an input to start from. */
export const drawsNothing = ({ inputs, samples }: Pick<ProblemPlan, 'inputs' | 'samples'>): boolean =>
  inputs.kind === 'programs' && !inputs.recorder && samples.length === 0 && inputs.examples?.length === 0;

export const hasGuessedFormat = ({ inputs }: ProblemPlan): boolean => inputs.kind === 'notation' && inputs.isGuessed;

export const hasVetoOnFormat = ({ inputs, validators = [], oracle, moreOracles = [] }: ProblemPlan): boolean =>
  inputs.kind !== 'programs' && (validators.length > 0 || [oracle, ...moreOracles].some((each) => each?.assertion));

/** Who vouches for the inputs that the search makes. */
export function legalityOfDraws({ inputs, validators, origin, hasUnrunValidator }: ProblemPlan): Legality {
  if (hasUnrunValidator) return 'guessed';
  const isValidated = validators?.length || (inputs.kind === 'programs' && inputs.validator);
  if (isValidated && !hasModelValidator(origin)) return 'validator';
  if (inputs.kind === 'programs') return inputs.uncheckedEdits ? 'unchecked' : 'generator';
  if (inputs.kind !== 'notation') return 'format';
  return inputs.isGuessed ? 'guessed' : inputs.reading ? 'statement' : 'format';
}

/** Whether the problem comes with this input, as a sample or as a test. */
export const isOwnInput = ({ samples, tests }: ProblemPlan, text: string): boolean =>
  samples.some(({ input }) => sameTokens(input, text)) ||
  tests.some(
    ({ input }) =>
      'file' in input &&
      statSync(input.file).size < 2 * text.length + 100 &&
      sameTokens(readData(input.file, LIMITS.inputBytes), text),
  );

/** Who vouches for an input. `given` are the inputs that the user handed in. */
export function legalityOf(plan: ProblemPlan, input: string, given: readonly string[]): Legality {
  const legality = legalityOfDraws(plan);
  if (legality === 'validator' || legality === 'format' || legality === 'statement') return legality;
  const isGiven = given.some((text) => sameTokens(text, input)) || (plan.tests.length > 0 && isOwnInput(plan, input));
  return isGiven ? 'user' : legality;
}
