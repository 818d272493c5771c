import { present } from '../base/collections.js';
import { USUAL_CONVENTION } from '../judge/program-checker.js';
import type { Origin } from '../model/problem.js';
import { answerKindOf } from './answer-kind.js';
import type { ProblemDescription } from './description.js';
import { isInteractive, problemNameOf } from './description.js';
import { plannedTests } from './generated-tests.js';
import { givenValidatorOf } from './given-validator.js';
import { startGenerators } from './package-generators.js';
import { drawsNothing, type ProblemPlan } from './plan.js';
import type { Preparation } from './programs.js';
import { Programs } from './programs.js';
import { searchedOf } from './searched-group.js';
import { inputsFromValidators } from './validator-inputs.js';
// From a problem's description to its plan.

/** Whether a search can begin on fewer programs than the problem has. */
export const hasPartialPlan = ({ inputs }: ProblemDescription): boolean =>
  inputs.kind === 'programs' &&
  inputs.generators.length > 0 &&
  (inputs.validator !== undefined || inputs.generators.length + inputs.singles.length > 1);

export const includeOf = (origin: Origin, description: ProblemDescription, given: readonly string[]): string[] => [
  ...given,
  ...('include' in origin ? origin.include : []),
  ...(description.include ?? []),
];

export async function buildProblem(
  origin: Origin,
  stated: ProblemDescription,
  preparation: Preparation,
  isPartial = false,
): Promise<ProblemPlan> {
  const whole = new Programs(stated, { ...preparation, include: includeOf(origin, stated, preparation.include) });
  const searched = await searchedOf(origin, whole, plannedTests(whole));
  const { description, samples, group } = searched;
  const { contents, icpcValidator } = description;
  const programs = new Programs(description, whole.preparation);
  const { inputs: given } = description;
  // An interactor says what is right, so one right solution is check enough on it.
  const isAlone = isInteractive(description) || (preparation.policy.judges === 'oracle' && contents);

  const judges: Pick<ProblemDescription, 'oracle' | 'moreOracles' | 'reference'> = isAlone
    ? {
        oracle: description.oracle ?? description.reference,
        moreOracles: isInteractive(description) ? [] : description.moreOracles,
      }
    : description;
  const isIcpc = icpcValidator !== undefined && icpcValidator.file === description.checker;
  const buildingOracle = Promise.resolve(judges.oracle && programs.solver(judges.oracle));
  const [source, validator, oracle, moreOracles, reference, [checker, ...more], interactor, tests] = await Promise.all([
    given.kind === 'validators'
      ? inputsFromValidators(programs, given.validators, buildingOracle)
      : programs.inputs(given, isPartial).then((inputs) => ({ inputs })),
    description.validator ? givenValidatorOf(programs, description.validator) : undefined,
    buildingOracle,
    Promise.all((judges.moreOracles ?? []).map((each) => programs.solver(each))),
    judges.reference && programs.solver(judges.reference),
    Promise.all(
      present([description.checker, ...((isIcpc && description.moreCheckers) || [])]).map((file) =>
        programs.checker(file),
      ),
    ),
    description.interactor ? programs.interactor(description.interactor) : undefined,
    searched.tests,
  ]);
  const validators = present([...(('validators' in source && source.validators) || []), validator]);
  const { generators, done } = startGenerators(programs);
  // A counted run takes every case, so it cannot pass over those of a generator that is not built yet.
  if (preparation.policy.pace === 'counted' || drawsNothing({ ...source, samples: description.samples })) await done;
  const convention = {
    ...(description.checkerConvention ?? USUAL_CONVENTION),
    isExact: contents?.testBytes !== undefined,
    hasFreeAnswers: isIcpc,
    isIcpc,
  };
  const plan: ProblemPlan = {
    ...source,
    generators,
    ...(validator && { validators }),
    name: problemNameOf(origin),
    origin,
    samples: isInteractive(description) ? samples.map(({ name, input }) => ({ name, input })) : samples,
    signature: description.signature,
    tests,
    testBytes: contents?.testBytes,
    group,
    oracle,
    moreOracles,
    reference,
    checker: checker && { program: checker, more, convention },
    interactor: interactor ?? (description.definesInteractor ? { kind: 'defined' } : undefined),
    comparing: description.comparing,
    hasManyAnswers: description.hasManyAnswers,
    hasUnrunValidator: description.hasUnrunValidator,
    notes: description.contents?.notes,
    pace: preparation.policy.pace,
    isPartial,
  };
  return { ...plan, answerKind: await answerKindOf(plan, preparation.host, contents?.answersAreOutputs === false) };
}
