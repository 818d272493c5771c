// The engine's own tasks.

import { Budget } from '../../base/clock.js';
import { indexAt, locate } from '../../format/schedule.js';
import { type Attempt, rerun } from '../../judge/confirm.js';
import { isForItself } from '../../judge/itself/protocol.js';
import { fresh } from '../../judge/question.js';
import { sanitizerReport } from '../../judge/sanitizers.js';
import { type Answer, hasAnswer, isAnswered } from '../../judge/truth.js';
import { type BatchOptions, type BatchResult, runBatch } from './batch.js';
import { objectionOn, runOnTest, slowestRun } from './package-tests.js';
import { shrinkFailure } from './shrinking.js';
import { answerSample, answersFrom, type CaseSource } from './sources.js';
import { type CandidateSpec, taskKind } from './task.js';

/** Only loads the problem, which is worth doing while compilers run. */
export const LOAD = taskKind('load', async (_, __: null) => null);

export const SAMPLES = taskKind('samples', async (task, spec: CandidateSpec) => {
  const { inputs, judges, plan } = task;
  const candidate = task.open(spec);
  candidate.plain.runner.preheat();
  const answers: Answer[] = [];
  for (const sample of plan.samples) answers.push(await answerSample(task, sample));
  const tags = Object.values(judges.truth.solvers).flatMap((judge) => judge?.solver.definition?.tags ?? []);
  return {
    // The first runs fresh, which shows at once what a warm runner would hide on every case.
    result: await runBatch(task, candidate, answers, { fresh: 'first', seconds: Infinity, thorough: true }),
    declaredTags: [...new Set(tags)],
    canScale: !!inputs.scaler && !plan.interactor,
    hasHints: inputs.hasHints === true,
    hasStatedBounds: !!inputs.beyondStatement,
  };
});

/** `sharedSeconds` went to making and answering the cases. */
export const BATCH = taskKind(
  'batch',
  async (
    task,
    { source, candidates, ...options }: BatchOptions & { source: CaseSource; candidates: CandidateSpec[] },
  ) => {
    const shared = new Budget();
    const answers = await answersFrom(task, source, candidates[0]);
    const sharedSeconds = shared.used;

    task.enter('starting');
    const opened = candidates.map((spec) => task.open(spec));
    if (!options.fresh && answers.some(isAnswered)) await Promise.all(opened.map(({ plain }) => plain.runner.ready()));
    const results: BatchResult[] = [];
    for (const candidate of opened) {
      const waiting = candidate.spec.awaitsCopies
        ? answers.findIndex((each) => isAnswered(each) && isForItself(each))
        : -1;
      const result = await runBatch(task, candidate, waiting < 0 ? answers : answers.slice(0, waiting), {
        ...options,
        drawSeconds: sharedSeconds / candidates.length,
        excusesBeyond: source.kind !== 'saved' && !candidate.spec.strict,
      });
      result.wantsCopies = waiting >= 0;
      result.wantsCounting = source.kind === 'climb' && candidate.checks.climb.wantsCounter;
      if ('count' in source && result.done === answers.length) result.done = source.count;
      const { failure } = result;
      const at = failure ? answers.findIndex((answer) => isAnswered(answer) && answer.text === failure.input) : -1;
      if (failure && at >= 0 && source.kind === 'drawn' && !source.beyond)
        result.failure = { ...failure, index: indexAt(source.lane, source.places[at]) };
      if (failure && source.kind === 'climb') result.failure = { ...failure, isClimbed: true };
      results.push(result);
    }
    return { results, sharedSeconds, commonAnswer: task.rareAnswers.common };
  },
  { isStoppable: true },
);

export const RERUN = taskKind('rerun', async (task, given: Attempt & { candidate: CandidateSpec; input: string }) => {
  const { candidate, input } = given;
  task.enter('confirming');
  const { plain, sanitized } = task.open(candidate);
  const result = await rerun(task, plain, input, given);
  if (result.kind === 'fails' || result.kind === 'illegal' || !candidate.strict || !sanitized) return result;
  const [answer] = await task.judges.answer(plain.role, [await task.inputs.accept(input)], fresh('optional'));
  const failure = isAnswered(answer) && (await sanitizerReport(task, sanitized, answer));
  return failure ? { kind: 'fails' as const, failure } : result;
});

/** People keep these answers, so no warm runner gives them. */
export const GENERATE = taskKind('generate', async (task, { seed, indices }: { seed: string; indices: number[] }) => {
  const generated: ({ input: string; expected?: string } | undefined)[] = [];
  for (const { lane, place } of indices.map(locate)) {
    task.enter('drawing');
    let [drawn] = await task.inputs.draw(seed, lane, [place]);
    while (drawn && (await task.inputs.isReproducible?.(drawn.text)) === false)
      [drawn] = await task.inputs.draw(seed, lane, [place]);
    const [answer] = drawn ? await task.judges.answer('contestant', [drawn], fresh(lane)) : [];
    generated.push(drawn && { input: drawn.text, expected: answer && hasAnswer(answer) ? answer.expected : undefined });
  }
  return generated;
});

export const DRAW = taskKind('draw', async (task, { seed, indices }: { seed: string; indices: number[] }) => {
  const texts: (string | undefined)[] = [];
  for (const { lane, place } of indices.map(locate)) {
    task.enter('drawing');
    texts.push((await task.inputs.draw(seed, lane, [place])).at(0)?.text);
  }
  return texts;
});

export const SHRINK = taskKind('shrink', shrinkFailure, { isStoppable: true });
export const RUN_TEST = taskKind('run-test', runOnTest);
export const OBJECTION = taskKind('objection', objectionOn);
export const SLOWEST = taskKind('slowest', slowestRun);
