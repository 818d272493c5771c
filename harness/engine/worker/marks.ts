import { Budget } from '../../base/clock.js';
import { present } from '../../base/collections.js';
import { digest } from '../../bundle.js';
import type { Behaviour, Mark } from '../../findings/alike.js';
import { streamOf } from '../../format/random.js';
import { placesFrom } from '../../format/schedule.js';
import { clamp } from '../../format/tape.js';
import type { KnownCase } from '../../judge/known-case.js';
import { answeredOf } from '../../judge/known-case.js';
import type { Protocol } from '../../judge/protocol.js';
import type { AnsweredCase } from '../../judge/truth.js';
import { tokensOf } from '../../model/case.js';
import { resized, withOtherValues } from '../../shrink/mutate.js';
import type { Task } from './task.js';
import type { Tasks } from './tasks.js';

// What a worker does for grouping: it makes cases around the counterexamples, and marks what a program does on them.

const AROUND = { inAll: 500, least: 6, most: 60, drawn: 80, longest: 400_000, seconds: 4 };
/** Each program gets this long, and a case that takes `patience` counts as slow. */
const MARKING = { seconds: 1.5, patience: 0.25, outputs: 80 };

/** Small changes to each input in turn, and drawn cases, so that any first part of them is a fair mix. */
export async function casesAround(task: Task, { inputs: texts, seed }: Tasks['around']['given']): Promise<KnownCase[]> {
  const { inputs, judges } = task;
  const random = streamOf(seed);
  const budget = new Budget(AROUND.seconds);
  const lists = [await inputs.draw(seed, 'small', placesFrom(0, AROUND.drawn))];
  for (const text of texts) {
    task.enter('drawing');
    const count = Math.min(
      clamp(Math.ceil(AROUND.inAll / texts.length), AROUND.least, AROUND.most),
      Math.floor(AROUND.longest / text.length),
    );
    const tape = budget.isSpent ? undefined : await inputs.editor?.read(text);
    if (!tape || tape.rigid) continue;
    const edits = placesFrom(0, count).map(() =>
      random() < 0.3 ? resized(random, tape, random() < 0.7) : withOtherValues(random, tape, 1.5 / tape.entries.length),
    );
    lists.push((await inputs.editor?.write(edits)) ?? []);
  }
  const seen = new Set(texts);
  const mixed = present(placesFrom(0, AROUND.drawn).flatMap((at) => lists.map((list) => list.at(at)))).filter(
    ({ text }) => !seen.has(text) && seen.add(text),
  );
  task.enter('answering');
  return present(await judges.answer('contestant', mixed, 'small'))
    .filter(({ judgedBy }) => judgedBy !== 'none')
    .map(({ text, expected }) => ({ input: text, expected }));
}

const markOfOutput = (output: string): string => digest(tokensOf(output).join(' ')).slice(0, 12);

async function freshMark(protocol: Protocol, answered: AnsweredCase, seconds: number): Promise<Mark> {
  const outcome = await protocol.judge(answered, seconds);
  if (!outcome) return undefined;
  if (outcome.verdict === 'WA') return markOfOutput(outcome.actual);
  return outcome.verdict === 'OK' ? 'pass' : outcome.verdict === 'TLE' ? 'slow' : 'fault';
}

async function marksOf(task: Task, protocol: Protocol, cases: readonly AnsweredCase[]): Promise<Mark[]> {
  await protocol.runner.ready();
  const budget = new Budget(MARKING.seconds);
  const marks: Mark[] = [];
  let outputs = 0;
  while (marks.length < cases.length && !budget.isSpent && !task.stopped()) {
    for (const screening of await protocol.screen(cases.slice(marks.length), false, MARKING.patience)) {
      const answered = cases[marks.length];
      const ran =
        screening === 'wrong' && outputs++ < MARKING.outputs ? await protocol.time?.(answered.text) : undefined;
      if (screening === 'unknown') marks.push(await freshMark(protocol, answered, 1 + MARKING.patience));
      else marks.push(typeof ran === 'object' ? markOfOutput(ran.output) : screening);
    }
  }
  return marks;
}

export async function behaviourOn(task: Task, { candidate, cases: known }: Tasks['mark']['given']): Promise<Behaviour> {
  task.enter('running');
  const { plain, sanitized } = task.open(candidate);
  const cases = known.map(answeredOf);
  const behaviour: Mark[][] = [];

  for (const protocol of present([plain, sanitized])) behaviour.push(await marksOf(task, protocol, cases));
  return behaviour;
}

/** A large case runs fresh, and is slow only past the time limit. */
export function markLarge(task: Task, { candidate, known }: Tasks['markLarge']['given']): Promise<Mark> {
  task.enter('running');
  const { plain } = task.open(candidate);
  return freshMark(plain, answeredOf(known), plain.limit);
}
