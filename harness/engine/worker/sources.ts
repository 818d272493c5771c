// Where the cases of a batch come from.

import { IllegalInput } from '../../base/errors.js';
import { streamOf } from '../../format/random.js';
import type { Lane } from '../../format/schedule.js';
import { caseOrIllegal } from '../../judge/confirm.js';
import { fresh, warm } from '../../judge/question.js';
import type { Answer } from '../../judge/truth.js';
import type { Case } from '../../model/case.js';
import type { NoVerdict } from '../../model/counts.js';
import { type Sample, titleOf } from '../../model/problem.js';
import { answerTest } from './package-tests.js';
import type { CandidateSpec, Task } from './task.js';

export type CaseSource =
  | {
      readonly kind: 'drawn';
      readonly seed: string;
      readonly lane: Lane;
      readonly places: readonly number[];
      readonly beyond?: boolean;
    }
  /** These two steer by what they have seen, so a seed does not repeat them. */
  | { readonly kind: 'varied' | 'climb'; readonly seed: string; readonly count: number }
  | { readonly kind: 'tests'; readonly places: readonly number[] }
  | { readonly kind: 'saved'; readonly texts: readonly string[] };

export async function answerSample({ plan, inputs, judges }: Task, { name, input }: Sample): Promise<Answer> {
  const accepted = await caseOrIllegal(inputs, input);
  if (accepted instanceof IllegalInput) {
    if (plan.inputs.kind === 'module' || (plan.inputs.kind !== 'programs' && !plan.validators))
      throw new IllegalInput(`${name} of ${titleOf(plan)} is not legal: ${accepted.message}`);
    judges.faults.add({
      who: 'validator',
      code: 'refused-sample',
      reason: `refuses ${name}: ${accepted.message}`,
      input,
    });
    return 'validator-failed';
  }
  const [answer] = await judges.answerAll([accepted], warm('sample'));
  // Only a fresh process may be said to contradict a sample.
  return answer === 'disputed' ? (await judges.answerAll([accepted], fresh('sample')))[0] : answer;
}

/** The climb is for `first` alone. A steering source may come up with fewer cases than were asked of it. */
export async function answersFrom(task: Task, source: CaseSource, first: CandidateSpec): Promise<Answer[]> {
  const { inputs, judges, rareAnswers } = task;
  const answer = async (cases: readonly (Case | NoVerdict | undefined)[], lane: Lane): Promise<Answer[]> => {
    task.enter('answering');
    const answers = await judges.answerAll(
      cases.map((input) => input ?? 'discarded'),
      warm(lane),
    );
    if (lane === 'small' && !task.plan.interactor) rareAnswers.count(answers);
    return answers;
  };
  switch (source.kind) {
    case 'drawn': {
      const { seed, lane, places } = source;
      const drawn = await ((source.beyond && inputs.beyondStatement) || inputs).draw(seed, lane, places);
      const gap = inputs.legalAmong ? 'illegal' : 'discarded';
      return answer(
        drawn.map((input, at) => input ?? (inputs.owesCase?.(lane, places[at]) ? 'generator-failed' : gap)),
        lane,
      );
    }
    case 'varied':
      return answer(
        inputs.editor ? await rareAnswers.vary(inputs.editor, streamOf(source.seed), source.count) : [],
        'small',
      );
    case 'climb': {
      const { plain, count, checks } = task.open(first);
      const { scaler, editor, legalAmong } = inputs;
      task.enter('running');
      if (!scaler || !plain.time) return [];
      const { slowestSeconds = 0, isSaidSlow } = first;
      const climber = { time: plain.time, count, limit: plain.limit, slowestSeconds, seeksWrong: !isSaidSlow };
      const climbed = { scaler, editor, legalAmong: legalAmong?.bind(inputs), accept: inputs.accept.bind(inputs) };
      const found = await checks.climb.step(climbed, climber, streamOf(source.seed), task.stopped);
      return found ? answer([found], 'large') : [];
    }
    case 'tests': {
      const answers: Answer[] = [];
      for (const place of source.places) answers.push(await answerTest(task, task.plan.tests[place]));
      return answers;
    }
    case 'saved': {
      const cases: (Case | IllegalInput)[] = [];
      for (const text of source.texts) cases.push(await caseOrIllegal(inputs, text));
      return answer(
        cases.map((input) => (input instanceof IllegalInput ? undefined : input)),
        'medium',
      );
    }
  }
}
