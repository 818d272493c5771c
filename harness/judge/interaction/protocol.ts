import { UserError } from '../../base/errors.js';
import { PipedRun } from '../../exec/piped.js';
import { RunnerFailure } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import type { Fault } from '../../model/fault.js';
import type { Legality } from '../../model/finding.js';
import { TIME_MARGIN } from '../../model/verdict.js';
import type { Judges } from '../judges.js';
import type { Protocol } from '../protocol.js';
import { compared, UNSCREENED } from '../protocol.js';
import type { Solution, Solver } from '../solvers.js';
import type { AnsweredCase } from '../truth.js';
import { converse } from './conversation.js';
import type { Interactor } from './interactors.js';
import type { Blame } from './outcome.js';
import { blameOf } from './outcome.js';
// How a case is put to a program through an interactor. Every run is a fresh one.

export interface Interaction {
  readonly interactor: Interactor;
  /** The folder of the pipes that solutions use. */
  readonly pipes: string;
  /** Whether a right solution is run on each case. */
  readonly hasOracle: boolean;
  /** Whether a checker has the last word, on what the interactor writes to its output file. */
  readonly hasChecker: boolean;
}

async function talk(
  { interactor, pipes }: Interaction,
  runner: Runner,
  { text, expected }: Pick<AnsweredCase, 'text' | 'expected'>,
  cpuSeconds: number,
  isVouched: boolean,
): Promise<{ blame: Blame; result: string }> {
  const conversation = await converse(
    {
      candidate: (hear) => new PipedRun(runner, pipes, { input: '', cpuSeconds }, hear),
      interactor: await interactor.side(text, expected),
    },
    { seconds: cpuSeconds, outputBytes: runner.program.outputBytes },
  );
  return {
    blame: blameOf(conversation, runner.program, interactor, isVouched),
    result: conversation.interactor.stdout,
  };
}

const interactorFault = (input: string, reason: string): Fault => ({
  who: 'interactor',
  code: 'failed',
  reason,
  input,
});

/** The runner's program comes from `withPipes`. */
export function interactiveProtocol(runner: Runner, judges: Judges, interaction: Interaction): Protocol {
  const limit = runner.program.allowance.seconds;
  return {
    role: 'contestant',
    limit,
    runner,
    screen: async () => [UNSCREENED],
    async judge(answered, cpuSeconds = TIME_MARGIN * limit) {
      const { blame, result } = await talk(interaction, runner, answered, cpuSeconds, interaction.hasOracle);
      if ('interactorFault' in blame) {
        judges.faults.add(interactorFault(answered.text, blame.interactorFault));
        return 'interactor-failed';
      }
      if (blame.lacksModule) throw new RunnerFailure(`it ${blame.detail}`, runner.program.folder, true);
      if (!interaction.hasChecker) return blame;
      const checked = await compared(judges, answered, { ...blame, actual: result });
      return typeof checked === 'string' ? checked : { ...checked, actual: blame.actual };
    },
  };
}

const answer = (text: string, seconds = 0): Solution => ({ kind: 'answer', text, tags: [], seconds });

/** If a right solution gets through none of so many cases, the fault is not in the cases. */
const MOST_FAILURES = 20;

/** A right solution's answer is the interactor's result. A case that it does not get through judges no one. */
export function interactiveSolver(
  runner: Runner,
  seconds: number,
  interaction: Interaction,
  legality: Legality,
): Solver {
  let failuresLeft = legality === 'guessed' ? Infinity : MOST_FAILURES;
  return {
    seconds: () => seconds,
    stepDown() {},
    async solveSome([{ text }]) {
      const { blame, result } = await talk(interaction, runner, { text, expected: '' }, seconds, false);
      if ('verdict' in blame && blame.verdict === 'OK') {
        failuresLeft = Infinity;
        return [answer(interaction.hasChecker ? result : '', blame.seconds)];
      }
      const reason =
        'verdict' in blame
          ? `gets ${blame.verdict}: ${blame.detail}`
          : `could not be judged, since the interactor ${blame.interactorFault}`;
      if (--failuresLeft <= 0)
        throw new UserError(`the right solution gets past the interactor on no case. On the last, it ${reason}`);
      return [{ kind: 'failed', reason }];
    },
  };
}

/** Stands in where the interactor alone says what is right. */
export const NO_SOLVER: Solver = {
  seconds: () => Infinity,
  stepDown() {},
  solveSome: async (cases) => cases.map(() => answer('')),
};
