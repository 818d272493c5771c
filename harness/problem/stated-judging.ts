import { withoutUndefined } from '../base/collections.js';
import type { ClassicOrigin } from '../model/problem.js';
import type { Judging } from '../statement/statement.js';
import { samplesOfOrigin } from './samples/find.js';

/** What holds of the statement's word on judging. The command line goes first, and so does an editor's way to compare. */
export function statedJudgingOf(origin: ClassicOrigin): Judging {
  if (!origin.statement) return {};
  const { seconds, megabytes, tolerance, ignoreCase, anyOrder, manyAnswers } = origin.statement.judging;
  const editor = samplesOfOrigin(origin);
  const isSettled = origin.checker || origin.interactor || origin.exact || editor.checker;
  return withoutUndefined({
    seconds: origin.timeLimit === undefined ? seconds : undefined,
    megabytes: origin.memoryLimit === undefined ? megabytes : undefined,
    anyOrder: (anyOrder && !origin.anyOrder && !origin.checker) || undefined,
    ...(!isSettled && {
      tolerance: (origin.tolerance ?? editor.tolerance) === undefined ? tolerance : undefined,
      ignoreCase: (ignoreCase && !origin.ignoreCase) || undefined,
      manyAnswers,
    }),
  });
}
