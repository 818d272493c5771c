import { Budget } from '../../base/clock.js';
import { IllegalInput, UserError } from '../../base/errors.js';
import type { FieldRanges } from '../../format/coverage.js';
import { indexAt, locate } from '../../format/schedule.js';
import { caseOrIllegal, rerun } from '../../judge/confirm.js';
import { answersFor } from '../../judge/judges.js';
import { sanitizerReport } from '../../judge/sanitizers.js';
import type { AnsweredCase } from '../../judge/truth.js';
import type { Case } from '../../model/case.js';
import type { Sample } from '../../model/problem.js';
import { runBatch } from './batch.js';
import { shrinkFailure } from './shrinking.js';
import type { Task } from './task.js';
import type { BatchResult, CaseSource, Tasks } from './tasks.js';

/** A judge that contradicts a sample would accuse right programs, so the problem stops there. */
async function answerSample(
  { plan, inputs, judges }: Task,
  { name, input, output }: Sample,
): Promise<AnsweredCase | undefined> {
  const accepted = await caseOrIllegal(inputs, input);
  if (accepted instanceof IllegalInput) {
    if (plan.inputs.kind === 'module') throw new UserError(`${name} of ${plan.name} is not legal: ${accepted.message}`);
    judges.faults.add({
      who: 'validator',
      code: 'refused-sample',
      reason: `refuses ${name}: ${accepted.message}`,
      input,
    });
    return undefined;
  }
  for (const fresh of [false, true]) {
    const [answered] = await judges.answerAll([accepted], 'large', fresh);
    if (!answered || answered.dispute || output === undefined) return answered;
    if ((await judges.check(answered.text, output, answered.expected)).kind !== 'wrong') return answered;
    if (!fresh) continue;
    const [said, wanted] = [answered.expected, output].map((text) => JSON.stringify(text.trim().slice(0, 80)));
    throw new UserError(
      `the ${answered.judgedBy} of ${plan.name} answers ${said} to ${name}, whose answer is ${wanted}`,
    );
  }
}

async function casesFrom({ inputs }: Task, source: CaseSource, ranges: FieldRanges): Promise<(Case | undefined)[]> {
  if (source.kind === 'drawn') return inputs.draw(source.seed, source.lane, source.places, ranges);
  const cases: (Case | undefined)[] = [];
  for (const text of source.texts)
    cases.push(await caseOrIllegal(inputs, text).then((input) => (input instanceof Error ? undefined : input)));
  return cases;
}

export const HANDLERS: {
  [Name in keyof Tasks]: (task: Task, given: Tasks[Name]['given']) => Promise<Tasks[Name]['result']>;
} = {
  load: async () => null,

  async samples(task, { candidate: spec, thorough }) {
    const declaredTags = [
      ...new Set(Object.values(task.judges.truth.solvers).flatMap((solver) => solver?.definition?.tags ?? [])),
    ];
    const candidate = task.open(spec);
    candidate.plain.runner.preheat();
    const answers: (AnsweredCase | undefined)[] = [];
    for (const sample of task.plan.samples) answers.push(await answerSample(task, sample));
    // The first runs fresh, which shows at once what a warm runner would hide on every case.
    const first = await runBatch(task, candidate, answers.slice(0, 1), { fresh: true, thorough });
    if (first.failure || first.runnerFailure || answers.length < 2) return { result: first, declaredTags };
    const rest = await runBatch(task, candidate, answers.slice(1), { whole: true, thorough });
    const result = {
      ...first,
      ...rest,
      judged: first.judged + rest.judged,
      timings: [...first.timings, ...rest.timings],
    };
    return { result, declaredTags };
  },

  async batch(task, { source, candidates, fresh, withChecks, thorough }) {
    const shared = new Budget();
    const ranges: FieldRanges = new Map();
    const cases = await casesFrom(task, source, ranges);
    task.enter('answering');
    const lane = source.kind === 'drawn' ? source.lane : 'medium';
    const answers = await task.judges.answerAll(cases, lane);
    const tags = new Set<string>();
    for (const answered of answers) for (const tag of answered?.tags ?? []) tags.add(tag);
    const sharedSeconds = shared.used;

    task.enter('starting');
    const opened = candidates.map((spec) => task.open(spec));
    if (!fresh && answers.some(Boolean)) await Promise.all(opened.map(({ plain }) => plain.runner.ready()));

    const results: BatchResult[] = [];
    const options = { fresh, withChecks, thorough, drawSeconds: sharedSeconds / candidates.length };
    for (const candidate of opened) {
      const result = await runBatch(task, candidate, answers, options);
      const { failure } = result;
      const at = failure ? cases.findIndex((input) => input?.text === failure.input) : -1;
      if (failure && at >= 0 && source.kind === 'drawn')
        result.failure = { ...failure, index: indexAt(lane, source.places[at]) };
      results.push(result);
    }
    return { results, ranges, tags: [...tags], sharedSeconds };
  },

  async rerun(task, { candidate, input, tries }) {
    task.enter('confirming');
    const { plain, sanitized } = task.open(candidate);
    const result = await rerun(task, plain, input, { tries });
    if (result.kind !== 'passes' || !candidate.strict || !sanitized) return result;
    const [answered] = await task.judges.answer(plain.role, [await task.inputs.accept(input)], 'final');
    const failure = answered && (await sanitizerReport(task, sanitized, answered));
    return failure ? { kind: 'fails', failure } : result;
  },

  shrink: shrinkFailure,

  /** People keep these answers, so no warm runner gives them. */
  async generate(task, { seed, indices }) {
    const generated: Tasks['generate']['result'] = [];
    for (const { lane, place } of indices.map(locate)) {
      task.enter('drawing');
      const [drawn] = await task.inputs.draw(seed, lane, [place]);
      const [answered] = answersFor('contestant', await task.judges.answerAll([drawn], lane, true));
      generated.push(drawn && { input: drawn.text, expected: answered?.expected });
    }
    return generated;
  },
};
