import { Budget } from '../../base/clock.js';
import { IllegalInput, UserError } from '../../base/errors.js';
import { streamOf } from '../../format/random.js';
import { indexAt, type Lane, locate } from '../../format/schedule.js';
import { sameTokens } from '../../judge/checker.js';
import { caseOrIllegal, rerun } from '../../judge/confirm.js';
import { answersFor } from '../../judge/judges.js';
import { sanitizerReport } from '../../judge/sanitizers.js';
import type { AnsweredCase } from '../../judge/truth.js';
import type { Case } from '../../model/case.js';
import type { Sample } from '../../model/problem.js';
import { runBatch } from './batch.js';
import { gatherCases, tryEdits } from './edit-trials.js';
import { behaviourOn, casesAround, markLarge } from './marks.js';
import { caseOfTest, runTest, slowestRun, studyTest } from './package-tests.js';
import { shrinkFailure } from './shrinking.js';
import type { Task } from './task.js';
import type { BatchResult, CandidateSpec, CaseSource, Tasks } from './tasks.js';

/** A judge that contradicts a sample would accuse right programs, so the problem stops there. */
async function answerSample(
  { plan, inputs, judges }: Task,
  { name, input, output }: Sample,
): Promise<AnsweredCase | undefined> {
  const accepted = await caseOrIllegal(inputs, input);
  if (accepted instanceof IllegalInput) {
    if (plan.inputs.kind !== 'programs' && !plan.validators)
      throw new UserError(`${name} of ${plan.name} is not legal: ${accepted.message}`);
    judges.faults.add({
      who: 'validator',
      code: 'refused-sample',
      reason: `refuses ${name}: ${accepted.message}`,
      input,
    });
    return undefined;
  }
  for (const fresh of [false, true]) {
    const [answered] = await judges.answerAll([accepted], 'sample', { fresh });
    if (!answered || answered.dispute || answered.judgedBy === 'none' || output === undefined) return answered;
    if (sameTokens(output, answered.expected)) return answered;
    if ((await judges.check(answered.text, output, answered.expected)).kind !== 'wrong') return answered;
    if (!fresh) continue;
    const [said, wanted] = [answered.expected, output].map((text) => JSON.stringify(text.trim().slice(0, 80)));
    throw new UserError(
      `the ${answered.judgedBy} of ${plan.name} answers ${said} to ${name}, whose answer is ${wanted}`,
    );
  }
}

/** The cases of a batch, and the lane whose effort their answers are worth. */
async function casesFrom(
  task: Task,
  source: CaseSource,
  [first]: readonly CandidateSpec[],
): Promise<[(Case | undefined)[], Lane]> {
  const { inputs } = task;
  switch (source.kind) {
    case 'drawn':
      return [
        await ((source.beyond && inputs.beyondStatement) || inputs).draw(source.seed, source.lane, source.places),
        source.lane,
      ];
    case 'varied':
      return [
        inputs.editor ? await task.rareAnswers.vary(inputs.editor, streamOf(source.seed), source.count) : [],
        'small',
      ];
    case 'climb': {
      const { plain, checks } = task.open(first);
      task.enter('running');
      const { time, limit } = plain;
      const climber = time && { time, limit, slowestSeconds: first.slowestSeconds ?? 0 };
      const found =
        inputs.scaler &&
        climber &&
        (await checks.climb.step(inputs.scaler, climber, streamOf(source.seed), task.stopped));
      return [(await inputs.legalAmong?.([found])) ?? [found], 'large'];
    }
    case 'tests': {
      const cases: (Case | undefined)[] = [];
      for (const place of source.places) cases.push(await caseOfTest(task, task.plan.tests[place]));
      return [cases, 'large'];
    }
    case 'saved': {
      const cases: (Case | undefined)[] = [];
      for (const text of source.texts)
        cases.push(await caseOrIllegal(inputs, text).then((input) => (input instanceof Error ? undefined : input)));
      return [cases, 'medium'];
    }
  }
}

export const HANDLERS: {
  [Name in keyof Tasks]: (task: Task, given: Tasks[Name]['given']) => Promise<Tasks[Name]['result']>;
} = {
  load: async () => null,

  async samples(task, { candidate: spec }) {
    const declaredTags = [
      ...new Set(Object.values(task.judges.truth.solvers).flatMap((judge) => judge?.solver.definition?.tags ?? [])),
    ];
    const { scaler, hasHints = false, beyondStatement } = task.inputs;
    const facts = {
      declaredTags,
      canScale: !!scaler && !task.plan.interactor,
      hasHints,
      hasStatedBounds: !!beyondStatement,
    };
    const candidate = task.open(spec);
    candidate.plain.runner.preheat();
    const answers: (AnsweredCase | undefined)[] = [];
    for (const sample of task.plan.samples) answers.push(await answerSample(task, sample));
    // The first runs fresh, which shows at once what a warm runner would hide on every case.
    const first = await runBatch(task, candidate, answers.slice(0, 1), { fresh: true, thorough: true });
    if (first.failure || first.runnerFailure || answers.length < 2) return { result: first, ...facts };
    const rest = await runBatch(task, candidate, answers.slice(1), { whole: true, thorough: true });
    const result = {
      ...first,
      ...rest,
      misspaced: first.misspaced ?? rest.misspaced,
      judged: first.judged + rest.judged,
      unanswered: first.unanswered + rest.unanswered,
      timings: [...first.timings, ...rest.timings],
    };
    return { result, ...facts };
  },

  async batch(task, { source, candidates, fresh, withChecks, thorough }) {
    const shared = new Budget();
    const [cases, lane] = await casesFrom(task, source, candidates);
    task.enter('answering');
    const answers = await task.judges.answerAll(cases, lane);
    if (lane === 'small' && !task.plan.interactor) task.rareAnswers.count(answers);
    const sharedSeconds = shared.used;

    task.enter('starting');
    const opened = candidates.map((spec) => task.open(spec));
    if (!fresh && answers.some(Boolean)) await Promise.all(opened.map(({ plain }) => plain.runner.ready()));

    const results: BatchResult[] = [];
    const options = { fresh, withChecks, thorough, drawSeconds: sharedSeconds / candidates.length };
    for (const candidate of opened) {
      const result = await runBatch(task, candidate, answers, {
        ...options,
        excusesBeyond: source.kind !== 'saved' && !candidate.spec.strict,
      });
      // A source that steers may come up with fewer cases than were asked of it.
      if ('count' in source && result.done === cases.length) result.done = source.count;
      const { failure } = result;
      const at = failure ? cases.findIndex((input) => input?.text === failure.input) : -1;
      if (failure && at >= 0 && source.kind === 'drawn' && !source.beyond)
        result.failure = { ...failure, index: indexAt(lane, source.places[at]) };
      results.push(result);
    }
    return { results, sharedSeconds, commonAnswer: task.rareAnswers.common };
  },

  async rerun(task, { candidate, input, tries, needsAnswer }) {
    task.enter('confirming');
    const { plain, sanitized } = task.open(candidate);
    const result = await rerun(task, plain, input, { tries, needsAnswer });
    if (result.kind === 'fails' || result.kind === 'illegal' || !candidate.strict || !sanitized) return result;
    const [answered] = await task.judges.answer(plain.role, [await task.inputs.accept(input)], 'final', false);
    const failure = answered && (await sanitizerReport(task, sanitized, answered));
    return failure ? { kind: 'fails', failure } : result;
  },

  shrink: shrinkFailure,
  slowest: slowestRun,
  studyTest,
  runTest,
  around: casesAround,
  mark: behaviourOn,
  markLarge,
  gather: gatherCases,
  tryEdits,

  /** People keep these answers, so no warm runner gives them. */
  async generate(task, { seed, indices }) {
    const generated: Tasks['generate']['result'] = [];
    for (const { lane, place } of indices.map(locate)) {
      task.enter('drawing');
      let [drawn] = await task.inputs.draw(seed, lane, [place]);
      while (drawn && (await task.inputs.isReproducible?.(drawn.text)) === false)
        [drawn] = await task.inputs.draw(seed, lane, [place]);
      const [answered] = answersFor('contestant', await task.judges.answerAll([drawn], lane, { fresh: true }));
      generated.push(
        drawn && { input: drawn.text, expected: answered?.judgedBy === 'none' ? undefined : answered?.expected },
      );
    }
    return generated;
  },
};
