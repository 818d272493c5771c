import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { readData } from '../build/source.js';
import { withPipes } from '../exec/piped.js';
import type { InteractorDefinition, ProblemDefinition } from '../inputs/definition.js';
import type { Checker, ReadValue } from '../judge/checker.js';
import type { Interactor } from '../judge/interaction/interactors.js';
import { definedInteractor, programInteractor } from '../judge/interaction/interactors.js';
import type { Interaction } from '../judge/interaction/protocol.js';
import { interactiveSolver, NO_SOLVER } from '../judge/interaction/protocol.js';
import { withFullTime } from '../judge/rationing.js';
import type { Truth } from '../judge/truth.js';
import { oracleThenReference } from '../judge/truth.js';
import type { WorkerServices } from './load.js';
import type { ProblemPlan } from './plan.js';
import { legalityOfDraws } from './plan.js';

/** A package's interactor may read a test's answer file. */
function answerFileFor({ tests }: ProblemPlan, text: string): string | undefined {
  const bytes = Buffer.from(text);
  const test = tests.find(
    ({ input, answerFile }) =>
      answerFile &&
      'file' in input &&
      statSync(input.file).size === bytes.length &&
      readFileSync(input.file).equals(bytes),
  );
  return test?.answerFile && readData(test.answerFile, LIMITS.outputBytes);
}

export function loadInteraction(
  plan: ProblemPlan,
  definition: ProblemDefinition<unknown> | undefined,
  readValue: ReadValue,
  checker: Checker,
  { runnerOf, scratch, stopped }: WorkerServices,
): { interaction: Interaction; truth: Truth } {
  const { oracle } = plan;
  if (oracle?.kind === 'module')
    throw new UserError(
      `${oracle.name} is a function, but the right solution of an interactive problem must be a program. It may also be left out.`,
    );
  const [pipes, ownPipes] = ['solution', 'interactor'].map((name) => path.join(scratch, name));
  const interactor: Interactor =
    plan.interactor?.kind === 'program'
      ? programInteractor(runnerOf(withPipes(plan.interactor.program, ownPipes)), ownPipes, (text) =>
          answerFileFor(plan, text),
        )
      : definedInteractor(definition?.interactor as InteractorDefinition<unknown>, readValue);
  const interaction = { interactor, pipes, hasOracle: !!oracle, hasChecker: !!plan.checker };
  const solver = oracle
    ? interactiveSolver(runnerOf(withPipes(oracle.program, pipes)), oracle.seconds, interaction, legalityOfDraws(plan))
    : NO_SOLVER;
  return { interaction, truth: oracleThenReference({ oracle: withFullTime(solver, false, stopped) }, checker) };
}
