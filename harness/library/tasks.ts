// What a worker does to check that a library's problem is the user's.

import { type CandidateSpec, taskKind } from '../engine/worker/task.js';
import type { Remembered } from '../findings/remembered.js';
import { caseOrIllegal } from '../judge/confirm.js';
import { answeredOf } from '../judge/known-case.js';
import { outcomeIn } from '../judge/protocol.js';
import { warm } from '../judge/question.js';
import { hasAnswer } from '../judge/truth.js';
import type { Sample } from '../model/problem.js';

type Answers = Remembered['answers'];

/** A program gets this long for a small case. */
const RUN_SECONDS = 2;

const shown = (text: string): string => JSON.stringify(text.trim().slice(0, 40));

/** Why these are not samples of the problem. Undefined if they may be. */
export const OBJECTION_TO_SAMPLES = taskKind(
  'objection-to-samples',
  async ({ inputs, judges }, samples: readonly Sample[]): Promise<string | undefined> => {
    for (const { name, input, output } of samples) {
      const accepted = await caseOrIllegal(inputs, input);
      if (accepted instanceof Error) return `your sample ${name} is no input of it: ${accepted.message}`;
      if (output === undefined) continue;
      // A lane's question goes to the solution, where a sample's would be answered by the sample itself.
      const [answer] = await judges.answerAll([accepted], warm('large'));
      if (!hasAnswer(answer)) return `its solution gives no answer to your sample ${name}`;
      const isSame = answer.expected.trim().split(/\s+/).join(' ') === output.trim().split(/\s+/).join(' ');
      if (!isSame && !(await judges.accepts(accepted.text, answer.expected, output)))
        return `its solution answers ${shown(answer.expected)} to your sample ${name}, whose answer is ${shown(output)}`;
    }
    return undefined;
  },
);

/** The answers, among these, that a program gives. The trial ends at the first case on which the program is too slow. */
export const ANSWERS_GIVEN = taskKind(
  'answers-given',
  async (task, { candidate, answers }: { candidate: CandidateSpec; answers: Answers }): Promise<string[]> => {
    const { plain } = task.open(candidate);
    const given: string[] = [];
    for (const known of answers) {
      const verdict = outcomeIn(await plain.judge(answeredOf(known), RUN_SECONDS))?.verdict;
      if (verdict === 'TLE') break;
      if (verdict === 'OK') given.push(known.expected.trim());
    }
    return given;
  },
);
