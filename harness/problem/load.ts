import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import type { Program } from '../exec/program.js';
import type { Runner } from '../exec/runner.js';
import type { Inputs } from '../format/inputs.js';
import { placesFrom } from '../format/schedule.js';
import type { ProblemDefinition } from '../inputs/definition.js';
import { Affordability } from '../judge/affordability.js';
import { agreementOf } from '../judge/agreement.js';
import { checkedModule, checkedProgram } from '../judge/checked-copy.js';
import { type Checker, comparingOf, definedChecker, isExact, type ReadValue } from '../judge/checker.js';
import { givenFirst } from '../judge/given.js';
import { Guard, withGuards } from '../judge/guard.js';
import { withGuessedInputs } from '../judge/guessed.js';
import type { Interaction } from '../judge/interaction/protocol.js';
import { plannedChecker } from '../judge/program-checker.js';
import { type RationedSolver, withFullTime, withLearnedLimits } from '../judge/rationing.js';
import { withSoundResults } from '../judge/results.js';
import { moduleSolver, programSolver, type Solver } from '../judge/solvers.js';
import { withSoundnessCheck } from '../judge/soundness.js';
import { NO_ORACLE, oracleThenReference, type Truth } from '../judge/truth.js';
import { checkerOf } from '../judge/value-checker.js';
import { withoutAnswers } from '../judge/without-answers.js';
import { type Case, compareInputs } from '../model/case.js';
import { FaultLog } from '../model/fault.js';
import { answeredSamples, givenAnswersOf } from './given-answers.js';
import { groupChecker } from './group-checker.js';
import { loadInputs } from './load-inputs.js';
import { loadInteraction } from './load-interaction.js';
import { importDefault } from './modules.js';
import { OwnTests, withOwnTests } from './own-tests.js';
import type { ProblemPlan, SolverPlan } from './plan.js';
import { legalityOfDraws } from './plan.js';
import { HAS_CHECKER } from './rules.js';

const SMALL_CASES = 96;

/** A problem, ready for use inside one worker. */
export interface LoadedProblem {
  readonly inputs: Inputs;
  readonly truth: Truth;
  readonly checker: Checker;
  readonly faults: FaultLog;
  readonly ownTests: OwnTests;
  readonly interaction?: Interaction;
}

/** What a worker offers the problems that it loads. */
export interface WorkerServices {
  runnerOf(program: Program): Runner;
  /** A folder that only this worker uses. */
  readonly scratch: string;
  /** Throws if the task has been cancelled. */
  checkpoint(): void;
  /** Whether the task should return what it has. */
  stopped(): boolean;
}

function comparisonOf(
  { comparing, signature }: ProblemPlan,
  definition: ProblemDefinition<unknown> | undefined,
  readValue: ReadValue,
): Checker {
  const defined = definition?.checker;
  if (!comparing && (!signature || typeof defined === 'function')) return definedChecker(defined, readValue);
  if (typeof defined === 'function') throw new UserError(HAS_CHECKER);
  const own = comparingOf(defined);
  // --exact on the command line does not loosen a problem that counts the last line break.
  return checkerOf({ ...own, ...comparing, spacing: own.spacing ?? comparing?.spacing }, signature);
}

async function smallCasesOf(inputs: Inputs): Promise<Case[]> {
  const drawn = present(await inputs.draw('', 'small', placesFrom(0, SMALL_CASES)));
  return [...new Map(drawn.map((each) => [each.text, each])).values()].sort((a, b) => compareInputs(a.text, b.text));
}

async function truthOf(
  { oracle, reference, moreOracles = [], origin }: ProblemPlan,
  load: (given: SolverPlan) => Promise<RationedSolver>,
  checker: Checker,
): Promise<Truth> {
  if (!oracle && !reference) return NO_ORACLE;
  if (!oracle || moreOracles.length === 0)
    return oracleThenReference(
      { oracle: oracle && (await load(oracle)), reference: reference && (await load(reference)) },
      checker,
    );
  const named = [oracle, ...moreOracles].map(async (each) => ({ name: each.name, solver: await load(each) }));
  return agreementOf(await Promise.all(named), checker, origin.author === 'model' ? 'all' : 'any');
}

export async function loadProblem(plan: ProblemPlan, services: WorkerServices): Promise<LoadedProblem> {
  const { runnerOf, checkpoint, stopped } = services;
  const source = plan.inputs;
  const faults = new FaultLog();
  const definition =
    'module' in source && source.module
      ? await importDefault<ProblemDefinition<unknown>>(source.module)
      : source.kind === 'notation'
        ? { format: source.text }
        : undefined;
  const ownTests = new OwnTests(plan);
  const loaded = await loadInputs(plan, definition, faults, services);
  const withTests = (inputs: Inputs): Inputs =>
    plan.testBytes ? withOwnTests(inputs, plan, ownTests, runnerOf) : inputs;
  const vetted = withTests(loaded.vetted);
  const walked = async (guards: readonly Guard[]): Promise<Inputs> => withTests(await loaded.walked(guards));

  const readValue: ReadValue = async (text) => (await vetted.accept(text)).value;
  const setting = { readValue, checkpoint, exact: !definition || isExact(definition) };
  const checker = plan.group
    ? groupChecker(plan, plan.group, ownTests, runnerOf)
    : plan.checker
      ? plannedChecker(plan.checker, runnerOf)
      : comparisonOf(plan, definition, readValue);
  if (plan.interactor)
    return {
      inputs: await walked([]),
      checker,
      faults,
      ownTests,
      ...loadInteraction(plan, definition, readValue, checker, ownTests, services),
    };

  const samples = answeredSamples(plan, vetted);
  const guards: Guard[] = [];
  const smallCases = (): Promise<Case[]> => smallCasesOf(inputs);
  const loadSolver = async (given: SolverPlan): Promise<RationedSolver> => {
    const { assertion } = given;
    const loadModule = async (module: string): Promise<Solver> =>
      moduleSolver(await importDefault(module), { ...setting, assertion });
    const [plain, copy] =
      given.kind === 'module'
        ? [await loadModule(given.module), given.checked ? checkedModule(await loadModule(given.checked)) : undefined]
        : [
            programSolver(runnerOf(given.program), given.seconds, assertion),
            given.checked && checkedProgram(runnerOf(given.checked)),
          ];
    const guard = assertion && new Guard(given.name, plain);
    if (guard) guards.push(guard);
    const solver = withSoundnessCheck(guard?.solver ?? plain, { checker, copy, samples, smallCases });
    return given.isBruteForce && !solver.definition?.cost
      ? withLearnedLimits(solver, new Affordability(plan.pace), stopped)
      : withFullTime(solver, given.isBruteForce, stopped);
  };
  const judged = await truthOf(plan, loadSolver, checker);
  const rounds = [plan.oracle, plan.reference].some(
    (each) => each?.kind === 'program' && /\.[cm]?[jt]s$/.test(each.name),
  );
  const solved = plan.signature ? withSoundResults(judged, plan.signature, rounds) : judged;
  const inputs = await walked(guards);
  const legality = legalityOfDraws(plan);
  const guarded =
    guards.length > 0
      ? withGuards(solved, { guards, samples: plan.samples, isValidated: legality === 'validator', smallCases })
      : solved;
  const bounds = source.kind === 'notation' && source.reading ? 'stated' : 'guessed';
  const wary =
    legality === 'guessed' && judged !== NO_ORACLE ? withGuessedInputs(guarded, plan.samples, bounds) : guarded;
  const drawn = plan.answerKind?.kind === 'unknown' ? withoutAnswers(wary, 'no-answer-file') : wary;
  const truth = plan.hasManyAnswers
    ? withoutAnswers(wary, 'many-answers')
    : givenFirst(givenAnswersOf(plan, samples, ownTests), drawn, checker);
  return { inputs, truth, checker, faults, ownTests };
}
