// Under a guessed format, the oracle's behaviour is the only sign that a case is illegal. So a case is dropped if the
// oracle cannot answer it, answers as it never does to a sample, or misbehaves under the sanitizers.

import { present } from '../base/collections.js';
import { classify } from '../exec/classify.js';
import type { Runner } from '../exec/runner.js';
import { runEach } from '../inputs/programs/recorder.js';
import type { Sample } from '../model/problem.js';
import type { Outcome } from '../model/verdict.js';
import type { Checker } from './checker.js';
import type { AnsweredCase, Truth } from './truth.js';

const SANITIZED_SECONDS = 2;

/** What an answer may have that gives an impossible input away. */
const ODDITIES: readonly RegExp[] = [
  /^\s*$/,
  /(?<!\S)-(?!1\s|1$)\d/,
  /(?<!\S)-?(nan|inf|infinity)(?!\S)/i,
  /[^\P{Cc}\s]|\uFFFD/u,
];

export interface GuessSetting {
  readonly samples: readonly Sample[];
  /** The builds with sanitizers of the oracles that have one. */
  readonly sanitized: readonly Runner[];
  readonly checker: Checker;
}

export function withGuessedInputs(truth: Truth, { samples, sanitized, checker }: GuessSetting): Truth {
  const hasNegatives = samples.some(({ input }) => /-\d/.test(input));
  const usual = new Set(ODDITIES.filter((oddity) => hasNegatives && oddity.test('-2')));
  const run = async (runner: Runner, input: string): Promise<Outcome> =>
    classify({ ...(await runner.fresh({ input, cpuSeconds: SANITIZED_SECONDS })), seconds: 0 }, runner.program);
  let learning: Promise<Runner[]> | undefined;

  /** Each worker learns from the samples what this oracle is like. Returns the builds that behave on all of them. */
  const learn = async (): Promise<Runner[]> => {
    const cases = samples.map(({ input }) => ({ text: input, value: input }));
    const { answers } = await truth.answer(cases, {
      effort: 'sample',
      fresh: false,
      needsAnswer: true,
      trustReference: true,
    });
    for (const oddity of ODDITIES)
      if (answers.some((answered) => answered && oddity.test(answered.expected))) usual.add(oddity);
    const sound: Runner[] = [];
    for (const runner of sanitized)
      if (
        !(
          await runEach(
            runner,
            cases.map(({ text }) => text),
            true,
          )
        ).includes(undefined)
      )
        sound.push(runner);
    return sound;
  };

  const keepSound = async (runner: Runner, all: readonly AnsweredCase[], fresh: boolean): Promise<AnsweredCase[]> => {
    const outputs = fresh
      ? []
      : await runEach(
          runner,
          all.map(({ text }) => text),
        );
    const kept: AnsweredCase[] = [];
    for (const [at, answered] of all.entries()) {
      const outcome = fresh ? await run(runner, answered.text) : undefined;
      const output = outcome?.verdict === 'OK' ? outcome.actual : outputs[at];
      // An answer that changes with the build rests on memory that was never set.
      if (
        output !== undefined &&
        (answered.dispute || (await checker(answered.text, answered.expected, output)).kind === 'right')
      )
        kept.push(answered);
    }
    return kept;
  };

  return {
    solvers: truth.solvers,
    async answer(cases, question) {
      const said = await truth.answer(cases, question);
      if (question.effort === 'sample') return said;
      learning ??= learn().catch((error) => {
        learning = undefined;
        throw error;
      });
      const runners = await learning;
      let kept = present(said.answers).filter(
        ({ judgedBy, expected }) =>
          judgedBy !== 'none' && ODDITIES.every((oddity) => usual.has(oddity) || !oddity.test(expected)),
      );
      // The sanitizers are slow, so the search leaves them to the cases that may come to accuse someone.
      for (const runner of question.mayAccuse ? runners : []) kept = await keepSound(runner, kept, question.fresh);
      const sound = new Set(kept);
      return {
        answers: said.answers.map((answered) => (answered && sound.has(answered) ? answered : undefined)),
        faults: said.faults.filter(({ who }) => who !== 'oracle'),
      };
    },
  };
}
