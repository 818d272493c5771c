import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import type { Program } from '../exec/program.js';
import type { Runner } from '../exec/runner.js';
import type { Inputs } from '../format/inputs.js';
import { placesFrom } from '../format/schedule.js';
import { checktestdataInputs } from '../inputs/checktestdata.js';
import { definedInputs } from '../inputs/defined.js';
import type { ProblemDefinition } from '../inputs/definition.js';
import { programInputs } from '../inputs/programs/inputs.js';
import { validatorOf, withValidators } from '../inputs/validators.js';
import { Affordability } from '../judge/affordability.js';
import { agreementOf } from '../judge/agreement.js';
import { checkedModule, checkedProgram } from '../judge/checked-copy.js';
import { type Checker, comparingChecker, definedChecker, isExact, type ReadValue } from '../judge/checker.js';
import { givenFirst } from '../judge/given.js';
import { withGuessedInputs } from '../judge/guessed.js';
import type { Interaction } from '../judge/interaction/protocol.js';
import { programChecker } from '../judge/program-checker.js';
import { type RationedSolver, withFullTime, withLearnedLimits } from '../judge/rationing.js';
import { moduleSolver, programSolver, type Solver } from '../judge/solvers.js';
import { withSoundnessCheck } from '../judge/soundness.js';
import { oracleThenReference, type Truth } from '../judge/truth.js';
import { type Case, compareInputs } from '../model/case.js';
import { FaultLog } from '../model/fault.js';
import { answeredSamples, givenAnswersOf } from './given-answers.js';
import { loadInteraction } from './load-interaction.js';
import { importDefault } from './modules.js';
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
  { comparing }: ProblemPlan,
  definition: ProblemDefinition<unknown> | undefined,
  readValue: ReadValue,
): Checker {
  const defined = definition?.checker;
  if (!comparing) return definedChecker(defined, readValue);
  if (typeof defined === 'function') throw new UserError(HAS_CHECKER);
  const own = typeof defined === 'object' && 'tolerance' in defined ? defined.tolerance : undefined;
  return comparingChecker({ ...comparing, tolerance: comparing.tolerance ?? own });
}

async function requireVariety(title: string, inputs: Inputs): Promise<void> {
  const texts = new Set((await inputs.draw('', 'small', placesFrom(0, 24))).map((drawn) => drawn?.text));
  if (texts.size > 1) return;
  for (const drawn of await inputs.draw('', 'medium', placesFrom(0, 200))) texts.add(drawn?.text);
  if (texts.size > 1) return;
  const only = JSON.stringify([...texts][0]?.slice(0, 60));
  throw new UserError(`${title} gives one case only, ${only}. Widen a bound, or add a field.`);
}

async function smallCasesOf(inputs: Inputs): Promise<Case[]> {
  const drawn = present(await inputs.draw('', 'small', placesFrom(0, SMALL_CASES)));
  return [...new Map(drawn.map((each) => [each.text, each])).values()].sort((a, b) => compareInputs(a.text, b.text));
}

function vettedInputs(
  { inputs, validators = [] }: ProblemPlan,
  proposed: Inputs,
  runnerOf: WorkerServices['runnerOf'],
): Inputs {
  // Generators already put their inputs to one validator.
  const asked = inputs.kind === 'programs' ? inputs.validator : undefined;
  const others = validators.filter((each) => each.kind !== 'program' || each.program.folder !== asked?.folder);
  if (others.length === 0) return proposed;
  const isStated =
    inputs.kind === 'module' || inputs.kind === 'programs' || (inputs.kind === 'notation' && !inputs.isGuessed);
  return withValidators(
    proposed,
    others.map((each) => validatorOf(each, runnerOf)),
    isStated ? 'rules' : 'proposals',
  );
}

async function truthOf(
  { oracle, reference, moreOracles = [] }: ProblemPlan,
  load: (given: SolverPlan) => Promise<RationedSolver>,
  checker: Checker,
): Promise<Truth> {
  if (!oracle || moreOracles.length === 0)
    return oracleThenReference(
      { oracle: oracle && (await load(oracle)), reference: reference && (await load(reference)) },
      checker,
    );
  const named = [oracle, ...moreOracles].map(async (each) => ({ name: each.name, solver: await load(each) }));
  return agreementOf(await Promise.all(named), checker);
}

export async function loadProblem(plan: ProblemPlan, services: WorkerServices): Promise<LoadedProblem> {
  const { runnerOf, checkpoint, stopped } = services;
  const source = plan.inputs;
  const faults = new FaultLog();
  const definition =
    source.kind === 'module'
      ? await importDefault<ProblemDefinition<unknown>>(source.module)
      : source.kind === 'notation'
        ? { format: source.text }
        : undefined;
  const proposed =
    source.kind === 'programs'
      ? programInputs(plan, source, runnerOf, faults, stopped)
      : source.kind === 'checktestdata'
        ? checktestdataInputs(plan.name, source.name, source.source, source.examples)
        : definedInputs(plan.name, definition as ProblemDefinition<unknown>);
  const formatTitle = source.kind === 'module' ? `the format of ${plan.name}` : 'the format';
  if (definition && !plan.validators) await requireVariety(formatTitle, proposed);
  const inputs = vettedInputs(plan, proposed, runnerOf);

  const readValue: ReadValue = async (text) => (await inputs.accept(text)).value;
  const setting = { readValue, checkpoint, exact: !definition || isExact(definition) };
  const checker = plan.checker
    ? programChecker(runnerOf(plan.checker.program), plan.checker.convention)
    : comparisonOf(plan, definition, readValue);
  if (plan.interactor)
    return { inputs, checker, faults, ...loadInteraction(plan, definition, readValue, checker, services) };

  const samples = answeredSamples(plan, inputs);
  const loadModule = async (module: string): Promise<Solver> => moduleSolver(await importDefault(module), setting);
  const loadSolver = async (given: SolverPlan): Promise<RationedSolver> => {
    const [plain, copy] =
      given.kind === 'module'
        ? [await loadModule(given.module), given.checked ? checkedModule(await loadModule(given.checked)) : undefined]
        : [
            programSolver(runnerOf(given.program), given.seconds),
            given.checked && checkedProgram(runnerOf(given.checked)),
          ];
    const solver = withSoundnessCheck(plain, { checker, copy, samples, smallCases: () => smallCasesOf(inputs) });
    return given.isBruteForce && !solver.definition?.cost
      ? withLearnedLimits(solver, new Affordability(plan.pace), stopped)
      : withFullTime(solver, given.isBruteForce, stopped);
  };
  const solved = await truthOf(plan, loadSolver, checker);
  const truth = legalityOfDraws(plan) === 'guessed' ? withGuessedInputs(solved, plan.samples) : solved;
  return { inputs, truth: givenFirst(givenAnswersOf(plan, samples), truth, checker), checker, faults };
}
