// What a worker does for an audit.

import { writeAtomic } from '../base/files.js';
import { answerOf, inputOfTest, objectionOn } from '../engine/worker/package-tests.js';
import { taskKind } from '../engine/worker/task.js';
import { caseOrIllegal } from '../judge/confirm.js';
import { fresh } from '../judge/question.js';
import { hasAnswer } from '../judge/truth.js';
import type { FieldRanges } from '../model/coverage.js';
import type { PlannedTest } from '../problem/plan.js';

/** A test whose input lies in a file. So does its answer, unless it has none and the oracle gives none. */
export interface StudiedTest extends PlannedTest {
  readonly bytes: number;
  /** Why it is not legal just as it stands. */
  readonly objection?: string;
  readonly ranges: FieldRanges;
}

/** A generated input, and an answer that the oracle gives, are written to files whose paths start with `stem`. */
export const STUDY_TEST = taskKind(
  'study-test',
  async (task, { test, stem }: { test: PlannedTest; stem: string }): Promise<StudiedTest> => {
    const { inputs } = task;
    task.enter('drawing');
    const text = await inputOfTest(task, test);
    if (!('file' in test.input)) writeAtomic(`${stem}.in`, text);
    const input = 'file' in test.input ? test.input : { file: `${stem}.in` };
    const objection = await objectionOn(task, test, text);
    const studied = { ...test, input, bytes: text.length, objection, ranges: new Map() };
    if (objection !== undefined) return studied;
    const read = inputs.measure ? undefined : await caseOrIllegal(inputs, text);
    const ranges = (read && 'ranges' in read ? read.ranges : await inputs.measure?.(text)) ?? studied.ranges;
    const answer = test.answerFile ? undefined : await answerOf(task, test, text, fresh('sample'));
    if (!answer || !hasAnswer(answer)) return { ...studied, ranges };
    writeAtomic(`${stem}.ans`, answer.expected);
    return { ...studied, ranges, answerFile: `${stem}.ans` };
  },
);
