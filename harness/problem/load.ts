import { UserError } from '../base/errors.js';
import type { Program } from '../exec/program.js';
import type { Runner } from '../exec/runner.js';
import type { Inputs } from '../format/inputs.js';
import { placesFrom } from '../format/schedule.js';
import { definedInputs } from '../inputs/defined.js';
import type { ProblemDefinition, SolverDefinition } from '../inputs/definition.js';
import { programInputs } from '../inputs/programs/inputs.js';
import { definedChecker, testlibChecker } from '../judge/checker.js';
import { Panel } from '../judge/panel.js';
import { moduleSolver, programSolver, type Solver } from '../judge/solvers.js';
import type { JudgeFault } from '../model/fault.js';
import { importDefault } from './modules.js';
import type { ProblemPlan, SolverPlan } from './plan.js';

/** A problem, ready for use inside one worker. */
export interface Problem {
  readonly plan: ProblemPlan;
  readonly inputs: Inputs;
  readonly panel: Panel;
  /** Makes the judges that are programs run more safely, after a warm one gave an answer that a fresh one did not. */
  distrustWarmJudges(): void;
}

async function requireVariety(name: string, inputs: Inputs): Promise<void> {
  const texts = new Set((await inputs.draw('', 'small', placesFrom(0, 24))).map((drawn) => drawn?.text));
  if (texts.size > 1) return;
  for (const drawn of await inputs.draw('', 'medium', placesFrom(0, 200))) texts.add(drawn?.text);
  if (texts.size > 1) return;
  const only = JSON.stringify([...texts][0]?.slice(0, 60));
  throw new UserError(`the format of ${name} gives one case only, ${only}. Widen a bound, or ask io for more values.`);
}

export async function loadProblem(plan: ProblemPlan, runnerOf: (program: Program) => Runner): Promise<Problem> {
  const loadSolver = async (solver?: SolverPlan): Promise<Solver | undefined> => {
    if (solver?.kind === 'module')
      return moduleSolver(solver.name, await importDefault<SolverDefinition<unknown>>(solver.module));
    return solver && programSolver(solver.name, runnerOf(solver.program), solver.seconds);
  };
  const source = plan.inputs;
  const definition =
    source.kind === 'module' ? await importDefault<ProblemDefinition<unknown>>(source.module) : undefined;
  const checker = plan.testlibChecker
    ? testlibChecker(runnerOf(plan.testlibChecker))
    : definedChecker(definition?.checker);
  const panel = new Panel(await loadSolver(plan.oracle), await loadSolver(plan.reference), checker);
  const report = (fault: JudgeFault): void => panel.minutes.fault(fault);
  const inputs =
    source.kind === 'programs'
      ? programInputs(plan, source, runnerOf, report)
      : definedInputs(plan.name, definition as ProblemDefinition<unknown>);
  if (definition) await requireVariety(plan.name, inputs);
  return {
    plan,
    inputs,
    panel,
    distrustWarmJudges() {
      for (const judge of [plan.oracle, plan.reference])
        if (judge?.kind === 'program') runnerOf(judge.program).stepDown();
    },
  };
}
