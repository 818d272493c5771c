// What a worker does for edited programs: it gathers cases to try them on, and runs them.

import { Budget } from '../base/clock.js';
import { present } from '../base/collections.js';
import { type CandidateSpec, type Task, taskKind } from '../engine/worker/task.js';
import type { Call, Program } from '../exec/program.js';
import { outputsOf } from '../exec/quickest.js';
import { streamOf } from '../format/random.js';
import type { Lane } from '../format/schedule.js';
import { placesFrom } from '../format/schedule.js';
import type { Edit } from '../format/tape.js';
import type { KnownCase } from '../judge/known-case.js';
import { outcomeIn } from '../judge/protocol.js';
import { warm } from '../judge/question.js';
import { screenEach } from '../judge/screen.js';
import { hasAnswer } from '../judge/truth.js';
import type { Case } from '../model/case.js';
import { resized, withOtherValues } from '../shrink/mutate.js';

/** `differs` is a wrong answer other than the unedited program's. A `fault` is a crash, or a limit passed. */
export type EditResult = 'passes' | 'same' | 'differs' | 'fault';

const GATHERED = { seconds: 1.2, small: 1200, medium: 16, varied: 300, longest: 4000 };

/** Cases that the candidate fails and passes: drawn ones, and variations of a counterexample. */
async function gatherCases(
  task: Task,
  { candidate, seed, near }: { candidate: CandidateSpec; seed: string; near?: string },
): Promise<{ failing: KnownCase[]; passing: KnownCase[] }> {
  const { inputs, judges } = task;
  const { plain } = task.open(candidate);
  const budget = new Budget(GATHERED.seconds);
  const found = { failing: [] as KnownCase[], passing: [] as KnownCase[] };
  const seen = new Set([near]);
  const sort = async (drawn: readonly (Case | undefined)[], lane: Lane): Promise<void> => {
    const fresh = present(drawn).filter(
      ({ text }) => text.length <= GATHERED.longest && !seen.has(text) && seen.add(text),
    );
    const answers = await judges.answer(plain.role, fresh, warm(lane));
    const compared = answers.filter((answer) => hasAnswer(answer) && !answer.beyond);
    const options = { patience: () => GATHERED.seconds / 10, stopped: () => budget.isSpent || task.stopped() };
    if (options.stopped()) return;
    await screenEach(plain, compared, options, async ({ kind, answered }) => {
      const passes =
        kind === 'unknown'
          ? outcomeIn(await plain.judge(answered, GATHERED.seconds))?.verdict === 'OK'
          : kind === 'pass';
      found[passes ? 'passing' : 'failing'].push({ input: answered.text, expected: answered.expected });
      return false;
    });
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

/** `program` holds edits behind switches, and each run gets `millis`. The trial ends after `seconds` with what it has. */
interface EditTrial {
  readonly program: Program;
  readonly switches: readonly number[];
  readonly cases: readonly KnownCase[];
  readonly millis: number;
  readonly mostFailures: number;
  readonly seconds: number;
}

/** For each switch, what came of the first cases. An edit meets no more once it has failed on `mostFailures`. */
async function tryEdits(
  task: Task,
  { program, switches, cases, millis, mostFailures, seconds }: EditTrial,
): Promise<EditResult[][]> {
  const runner = task.openRunner(program);
  const budget = new Budget(seconds);
  const stopped = (): boolean => budget.isSpent || task.stopped();
  const patience = { seconds: 0.2 + millis / 200, freshSeconds: 0.7 + millis / 200 };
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
      patience,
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

export const GATHER = taskKind('gather', gatherCases, { isStoppable: true });
export const TRY_EDITS = taskKind('try-edits', tryEdits, { isStoppable: true });
