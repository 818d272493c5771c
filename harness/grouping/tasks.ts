import { Budget } from '../base/clock.js';
import { present } from '../base/collections.js';
import { digest } from '../bundle.js';
import { type CandidateSpec, type Task, taskKind } from '../engine/worker/task.js';
import { streamOf } from '../format/random.js';
import { placesFrom } from '../format/schedule.js';
import { clamp } from '../format/tape.js';
import type { KnownCase } from '../judge/known-case.js';
import { answeredOf } from '../judge/known-case.js';
import { outcomeIn, type Protocol } from '../judge/protocol.js';
import { warm } from '../judge/question.js';
import { screenEach } from '../judge/screen.js';
import { type AnsweredCase, hasAnswer } from '../judge/truth.js';
import { tokensOf } from '../model/case.js';
import { resized, withOtherValues } from '../shrink/mutate.js';
import type { Behaviour, Mark } from './alike.js';

// What a worker does for grouping: it makes cases around the counterexamples, and marks what a program does on them.

const VARIED = { inAll: 500, least: 6, most: 60, drawn: 80, longest: 400_000, seconds: 4 };
/** Each program gets this long, and a case that takes `patience` counts as slow. */
const MARKING = { seconds: 1.5, patience: 0.25 };

/** Small changes to each input in turn, and drawn cases, so that any first part of them is a fair mix. */
async function casesAround(
  task: Task,
  { inputs: texts, seed }: { inputs: readonly string[]; seed: string },
): Promise<KnownCase[]> {
  const { inputs, judges } = task;
  const random = streamOf(seed);
  const budget = new Budget(VARIED.seconds);
  const lists = [await inputs.draw(seed, 'small', placesFrom(0, VARIED.drawn))];
  for (const text of texts) {
    task.enter('drawing');
    const count = Math.min(
      clamp(Math.ceil(VARIED.inAll / texts.length), VARIED.least, VARIED.most),
      Math.floor(VARIED.longest / text.length),
    );
    const tape = budget.isSpent ? undefined : await inputs.editor?.read(text);
    if (!tape || tape.rigid) continue;
    const edits = placesFrom(0, count).map(() =>
      random() < 0.3 ? resized(random, tape, random() < 0.7) : withOtherValues(random, tape, 1.5 / tape.entries.length),
    );
    lists.push((await inputs.editor?.write(edits)) ?? []);
  }
  const seen = new Set(texts);
  const mixed = present(placesFrom(0, VARIED.drawn).flatMap((at) => lists.map((list) => list.at(at)))).filter(
    ({ text }) => !seen.has(text) && seen.add(text),
  );
  task.enter('answering');
  return (await judges.answer('contestant', mixed, warm('small')))
    .filter(hasAnswer)
    .map(({ text, expected }) => ({ input: text, expected }));
}

const markOfOutput = (output: string): string => digest(tokensOf(output).join(' ')).slice(0, 12);

async function freshMark(protocol: Protocol, answered: AnsweredCase, seconds: number): Promise<Mark> {
  const outcome = outcomeIn(await protocol.judge(answered, seconds));
  if (!outcome) return undefined;
  if (outcome.verdict === 'WA') return markOfOutput(outcome.actual);
  return outcome.verdict === 'OK' ? 'pass' : outcome.verdict === 'TLE' ? 'slow' : 'fault';
}

async function marksOf(task: Task, protocol: Protocol, cases: readonly AnsweredCase[]): Promise<Mark[]> {
  await protocol.runner.ready();
  const budget = new Budget(MARKING.seconds);
  const marks: Mark[] = [];
  const options = { patience: () => MARKING.patience, stopped: () => budget.isSpent || task.stopped() };
  await screenEach(protocol, cases, options, async ({ kind, output = '', answered }) => {
    if (kind === 'unknown') marks.push(await freshMark(protocol, answered, 1 + MARKING.patience));
    else marks.push(kind === 'wrong' ? markOfOutput(output) : kind);
    return false;
  });
  return marks;
}

export const AROUND = taskKind('around', casesAround);

export const MARK = taskKind(
  'mark',
  async (task, given: { candidate: CandidateSpec; cases: readonly KnownCase[] }): Promise<Behaviour> => {
    task.enter('running');
    const { plain, sanitized } = task.open(given.candidate);
    const behaviour: Mark[][] = [];
    for (const protocol of present([plain, sanitized]))
      behaviour.push(await marksOf(task, protocol, given.cases.map(answeredOf)));
    return behaviour;
  },
);

/** A large case runs fresh, and is slow only past the time limit. */
export const MARK_LARGE = taskKind('mark-large', (task, given: { candidate: CandidateSpec; known: KnownCase }) => {
  task.enter('running');
  const { plain } = task.open(given.candidate);
  return freshMark(plain, answeredOf(given.known), plain.limit);
});
