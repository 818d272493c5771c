// What a worker does for edited programs: it gathers cases to try them on, and runs them.

import { Budget } from '../../base/clock.js';
import { present } from '../../base/collections.js';
import type { Call } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import { streamOf } from '../../format/random.js';
import type { Lane } from '../../format/schedule.js';
import { placesFrom } from '../../format/schedule.js';
import type { Edit } from '../../format/tape.js';
import type { KnownCase } from '../../judge/known-case.js';
import type { Case } from '../../model/case.js';
import { resized, withOtherValues } from '../../shrink/mutate.js';
import type { Task } from './task.js';
import type { Tasks } from './tasks.js';

/** `differs` is a wrong answer other than the unedited program's. A `fault` is a crash, or a limit passed. */
export type EditResult = 'passes' | 'same' | 'differs' | 'fault';

const GATHERED = { seconds: 1.2, small: 1200, medium: 16, varied: 300, longest: 4000 };

/** Cases that the candidate fails and passes: drawn ones, and variations of a counterexample. */
export async function gatherCases(
  task: Task,
  { candidate, seed, near }: Tasks['gather']['given'],
): Promise<Tasks['gather']['result']> {
  const { inputs, judges } = task;
  const { plain } = task.open(candidate);
  const budget = new Budget(GATHERED.seconds);
  const found = { failing: [] as KnownCase[], passing: [] as KnownCase[] };
  const seen = new Set([near]);
  const sort = async (drawn: readonly (Case | undefined)[], lane: Lane): Promise<void> => {
    const fresh = present(drawn).filter(
      ({ text }) => text.length <= GATHERED.longest && !seen.has(text) && seen.add(text),
    );
    const answered = present(await judges.answer(plain.role, fresh, lane)).filter(
      ({ judgedBy, beyond }) => judgedBy !== 'none' && !beyond,
    );
    for (let next = 0; next < answered.length && !budget.isSpent && !task.stopped(); ) {
      for (const screening of await plain.screen(answered.slice(next), false, GATHERED.seconds / 10)) {
        const input = answered[next++];
        const passes =
          screening === 'unknown'
            ? (await plain.judge(input, GATHERED.seconds))?.verdict === 'OK'
            : screening === 'pass';
        found[passes ? 'passing' : 'failing'].push({ input: input.text, expected: input.expected });
      }
    }
  };
  const tape = near && near.length <= GATHERED.longest ? await inputs.editor?.read(near) : undefined;
  const random = streamOf(seed);
  const varied = (): Edit[] =>
    tape && !tape.rigid
      ? placesFrom(0, GATHERED.varied / 12).map(() =>
          random() < 0.3 ? resized(random, tape, true) : withOtherValues(random, tape, 2 / tape.entries.length),
        )
      : [];
  for (let round = 0; round < 12 && !budget.isSpent && !task.stopped(); round++) {
    await sort((await inputs.editor?.write(varied())) ?? [], 'small');
    await sort(
      await inputs.draw(seed, 'small', placesFrom((round * GATHERED.small) / 12, GATHERED.small / 12)),
      'small',
    );
    if (round % 3 === 1)
      await sort(await inputs.draw(seed, 'medium', placesFrom(round * 2, GATHERED.medium / 4)), 'medium');
  }
  return found;
}

/** What an edited program printed for each call, or undefined where it did not end well. */
async function outputsOf(
  runner: Runner,
  calls: readonly Call[],
  millis: number,
  stopped: () => boolean,
): Promise<(string | undefined)[]> {
  const outputs: (string | undefined)[] = [];
  const seconds = 0.2 + millis / 200;
  while (outputs.length < calls.length && !stopped()) {
    const results = await runner.warmCalls(calls.slice(outputs.length), seconds);
    outputs.push(...results.map((result) => (result.kind === 'output' ? result.stdout : undefined)));
    if (results.length > 0) continue;
    const { stop, code, signal, stdout } = await runner.fresh({ ...calls[outputs.length], cpuSeconds: seconds + 0.5 });
    outputs.push(stop === 'none' && !code && !signal ? stdout : undefined);
  }
  return outputs;
}

/** For each switch, what came of the first cases. An edit meets no more once it has failed on `mostFailures`. */
export async function tryEdits(
  task: Task,
  { program, switches, cases, millis, mostFailures, seconds }: Tasks['tryEdits']['given'],
): Promise<EditResult[][]> {
  const runner = task.openRunner(program);
  const budget = new Budget(seconds);
  const stopped = (): boolean => budget.isSpent || task.stopped();
  const results = switches.map((): EditResult[] => []);
  const callOf = (number: number, { input }: KnownCase): Call => ({
    input,
    arguments: [String(number), String(millis)],
  });
  // A crash or a hang costs many runs' time, and seldom comes alone.
  const isAlive = (all: readonly EditResult[]): boolean =>
    all.reduce((sum, result) => sum + (result === 'fault' ? 3 : Number(result !== 'passes')), 0) < mostFailures;
  for (let from = 0, count = 1; from < cases.length && !stopped(); from += count, count = Math.min(2 * count, 64)) {
    const some = cases.slice(from, from + count);
    const alive = [...switches.keys()].filter((at) => results[at].length === from && isAlive(results[at]));
    if (alive.length === 0) break;
    const outputs = await outputsOf(
      runner,
      [0, ...alive.map((at) => switches[at])].flatMap((number) => some.map((known) => callOf(number, known))),
      millis,
      stopped,
    );
    const verdicts = new Map<string, boolean>();
    for (const [place, output] of [...outputs.entries()].slice(some.length)) {
      const rank = place % some.length;
      const { input, expected } = some[rank];
      const key = `${rank} ${output}`;
      if (output !== undefined && !verdicts.has(key))
        verdicts.set(key, expected === undefined || (await task.judges.accepts(input, expected, output)));
      results[alive[Math.floor(place / some.length) - 1]].push(
        output === undefined ? 'fault' : verdicts.get(key) ? 'passes' : output === outputs[rank] ? 'same' : 'differs',
      );
    }
  }
  return results;
}
