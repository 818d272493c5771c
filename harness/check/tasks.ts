// What a worker does to tell one problem from another.

import { Budget } from '../base/clock.js';
import { groupBy, present } from '../base/collections.js';
import { type CandidateSpec, taskKind } from '../engine/worker/task.js';
import type { Remembered } from '../findings/remembered.js';
import { placesFrom } from '../format/schedule.js';
import { caseOrIllegal } from '../judge/confirm.js';
import { answeredOf } from '../judge/known-case.js';
import { outcomeIn } from '../judge/protocol.js';
import { warm } from '../judge/question.js';
import { type AnsweredCase, hasAnswer } from '../judge/truth.js';

type Answers = Remembered['answers'];

const TELLING = { drawn: 48, kept: 12, longest: 400, seconds: 0.1 };
/** A program gets this long for a small case. */
const RUN_SECONDS = 1;

/** Small cases with as many different answers as can be had, the longest first. They get a moment, unless `seconds` gives more. */
export const TELLING_CASES = taskKind(
  'telling-cases',
  async ({ inputs, judges }, seconds: number | null): Promise<Answers> => {
    const budget = new Budget(seconds ?? TELLING.seconds);
    const answered: AnsweredCase[] = [];
    for (let from = 0; from < TELLING.drawn && !budget.isSpent; from = 2 * from + 1) {
      const drawn = present(await inputs.draw('telling', 'small', placesFrom(from, from + 1)));
      answered.push(...(await judges.answerAll(drawn, warm('small'))).filter(hasAnswer));
    }
    const short = answered.filter(({ text, expected }) => text.length + expected.length <= TELLING.longest);
    const distinct = [...new Map(short.map((each) => [each.text, each])).values()].sort(
      (a, b) => b.text.length - a.text.length,
    );
    const byAnswer = [...groupBy(distinct, ({ expected }) => expected).values()];
    return present(placesFrom(0, TELLING.kept).flatMap((rank) => byAnswer.map((same) => same.at(rank))))
      .slice(0, TELLING.kept)
      .map(({ text, expected }) => ({ input: text, expected }));
  },
);

/** How many of these answers the oracle still gives. */
export const ORACLE_AGREES = taskKind('oracle-agrees', async ({ inputs, judges }, answers: Answers) => {
  let agreed = 0;
  for (const { input, expected } of answers) {
    const accepted = await caseOrIllegal(inputs, input);
    const [answer] = accepted instanceof Error ? [] : await judges.answerAll([accepted], warm('small'));
    if (answer && hasAnswer(answer) && (await judges.accepts(input, expected, answer.expected))) agreed++;
  }
  return agreed;
});

/** How many of these answers a program gives. The count ends at the first case on which the program is too slow. */
export const PROGRAM_AGREES = taskKind(
  'program-agrees',
  async (task, given: { candidate: CandidateSpec; answers: Answers }) => {
    const { plain } = task.open(given.candidate);
    let agreed = 0;
    for (const known of given.answers) {
      const verdict = outcomeIn(await plain.judge(answeredOf(known), RUN_SECONDS))?.verdict;
      if (verdict === 'TLE') break;
      agreed += Number(verdict === 'OK');
    }
    return agreed;
  },
);
