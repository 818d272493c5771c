import { IllegalInput, UserError } from '../../base/errors.js';
import type { FieldRanges } from '../../format/coverage.js';
import { indexAt, locate } from '../../format/schedule.js';
import { confirm, confirmDispute } from '../../judge/confirm.js';
import type { Posed } from '../../judge/panel.js';
import type { Case } from '../../model/case.js';
import type { Sample } from '../../model/problem.js';
import type { Problem } from '../../problem/load.js';
import { investigate } from './investigate.js';
import { type Context, sit } from './sitting.js';
import type { Sitting, Tasks } from './tasks.js';

/** The reference is examined by the posing itself. */
const referenceSitting = (cases: readonly (Posed | undefined)[]): Sitting => ({
  done: cases.length,
  judged: cases.filter((posed) => posed?.judgedBy === 'oracle').length,
  seconds: 0,
  checkSeconds: 0,
  level: 0,
  timings: [],
});

async function poseDrawn(
  { panel }: Problem,
  drawn: readonly (Case | undefined)[],
  effort: Parameters<typeof panel.pose>[1],
): Promise<(Posed | undefined)[]> {
  const posed = await panel.pose(
    drawn.filter((input) => input !== undefined),
    effort,
  );
  let next = 0;
  return drawn.map((input) => input && posed[next++]);
}

async function legal({ inputs }: Problem, text: string): Promise<Case | IllegalInput> {
  return inputs.accept(text).catch((error) => (error instanceof IllegalInput ? error : Promise.reject(error)));
}

/** A judge that contradicts a sample would accuse right programs, so the run stops there. */
async function poseSample(problem: Problem, { name, input, output }: Sample): Promise<Posed | undefined> {
  const { plan, panel } = problem;
  const accepted = await legal(problem, input);
  if (accepted instanceof IllegalInput) {
    if (plan.inputs.kind === 'module') throw new UserError(`${name} of ${plan.name} is not legal: ${accepted.message}`);
    panel.minutes.fault({ who: 'validator', reason: `refuses ${name}: ${accepted.message}`, input });
    return undefined;
  }
  const [posed] = await panel.pose([accepted], 'large');
  if (posed && output !== undefined && typeof (await panel.object(posed, output, posed.expected)) === 'string') {
    const [said, wanted] = [posed.expected, output].map((text) => JSON.stringify(text.trim().slice(0, 80)));
    throw new UserError(`the ${posed.judgedBy} of ${plan.name} answers ${said} to ${name}, whose answer is ${wanted}`);
  }
  return posed;
}

export const HANDLERS: {
  [Name in keyof Tasks]: (context: Context, given: Tasks[Name]['given']) => Promise<Tasks[Name]['result']>;
} = {
  load: async () => null,

  async search({ problem, desk, seatOf }, { seed, lane, places, subjects, thorough }) {
    const began = performance.now();
    const reaches: FieldRanges = new Map();
    const posed = await poseDrawn(problem, await problem.inputs.draw(seed, lane, places, reaches), lane);
    const tags = new Set<string>();
    for (const input of posed) for (const tag of input?.tags ?? []) tags.add(tag);
    const sharedSeconds = (performance.now() - began) / 1000;

    const sittings: Sitting[] = [];
    for (const subject of subjects) {
      const seat = seatOf(subject);
      // Time and memory on the largest cases are for a fresh process to show.
      const sitting = seat
        ? await sit(problem, seat, desk, posed, {
            fresh: lane === 'large',
            thorough,
            drawSeconds: sharedSeconds / subjects.length,
          })
        : referenceSitting(posed);
      const at = posed.findIndex((input) => input && input.text === sitting.failure?.input);
      if (sitting.failure && at >= 0) sitting.failure = { ...sitting.failure, index: indexAt(lane, places[at]) };
      sittings.push(sitting);
    }
    return { sittings, reaches, tags: [...tags], sharedSeconds };
  },

  async known({ problem, desk, seatOf }, { subject, samples, saved, thorough }) {
    const { oracle, reference } = problem.panel;
    const declaredTags = [...new Set([oracle, reference].flatMap((solver) => solver?.definition?.tags ?? []))];
    const posed: (Posed | undefined)[] = [];
    for (const sample of samples) posed.push(await poseSample(problem, sample));
    const accepted: (Case | undefined)[] = [];
    for (const text of saved)
      accepted.push(await legal(problem, text).then((input) => (input instanceof Error ? undefined : input)));
    posed.push(...(await poseDrawn(problem, accepted, 'medium')));

    const seat = seatOf(subject);
    if (!seat) return { sitting: referenceSitting(posed), declaredTags };
    seat.examinee.runner.preheat();
    // The first runs fresh, which shows at once what a warm runner would hide on every case.
    const first = await sit(problem, seat, desk, posed.slice(0, 1), { fresh: true, thorough });
    if (first.failure || first.runnerFailure || posed.length < 2) return { sitting: first, declaredTags };
    const rest = await sit(problem, seat, desk, posed.slice(1), { whole: true, thorough });
    const sitting = {
      ...first,
      ...rest,
      judged: first.judged + rest.judged,
      timings: [...first.timings, ...rest.timings],
    };
    return { sitting, declaredTags };
  },

  async recheck({ problem, seatOf }, { subject, input, tries }) {
    const accepted = await legal(problem, input);
    if (accepted instanceof IllegalInput) return { illegal: accepted.message };
    const seat = seatOf(subject);
    if (!seat) return confirmDispute(problem, accepted.text);
    const plain = await confirm(problem, seat.examinee, accepted.text, { tries });
    const [posed] = plain === 'passes' && subject.strict ? await problem.panel.pose([accepted], 'final') : [];
    const desk = { hurried: () => false, confirming: () => {} };
    return (posed && (await sit(problem, seat, desk, [posed], { fresh: true, thorough: true })).failure) || plain;
  },

  investigate,

  async generate({ problem }, { seed, indices }) {
    const generated: Tasks['generate']['result'] = [];
    for (const { lane, place } of indices.map(locate)) {
      const [drawn] = await problem.inputs.draw(seed, lane, [place]);
      const [posed] = await poseDrawn(problem, [drawn], lane);
      generated.push(drawn && { input: drawn.text, expected: posed?.expected });
    }
    return generated;
  },
};
