import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { shareOut } from '../base/collections.js';
import { writing } from '../base/files.js';
import { counted, oneLine } from '../base/text.js';
import type { TaskWorker } from '../engine/pool.js';
import { aborted } from '../engine/run.js';
import type { Session } from '../engine/session.js';
import { GENERATE } from '../engine/worker/tasks.js';
import { locate, placesFrom } from '../format/schedule.js';
import { POLICIES } from '../model/policy.js';
import type { RunRequest } from '../model/run.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';
import { type CommonOptions, randomSeed } from './options.js';
import { originOf } from './problem-flags.js';

export interface GenOptions extends CommonOptions {
  cases: number;
  out: string;
  shard?: RunRequest['shard'];
}

const CHUNK = 64;

function* chunksUpTo(cases: number): Iterable<number[]> {
  for (let first = 1; first <= cases; first += CHUNK) yield placesFrom(first, Math.min(CHUNK, cases - first + 1));
}

export async function gen(invocation: Invocation, problem: string, options: GenOptions): Promise<CommandResult> {
  const { seed = randomSeed(), cases, shard: [shard, shards] = [1, 1] } = options;
  const { interrupt } = invocation;
  const origin = originOf(invocation, problem);
  const out = invocation.resolve(options.out);
  const write = (name: string, text: string): void =>
    writing(path.join(out, name), () => writeFileSync(path.join(out, name), text));
  writing(out, () => mkdirSync(out, { recursive: true }));
  const tally = { written: 0, unjudged: 0 };
  let disputed = false;

  const writeAll = async (session: Session): Promise<void> => {
    const plan = await (await session.open(origin)).plan;
    disputed = (await session.savedDispute(plan, invocation.reports.readFor(origin).findings)) !== undefined;
    const writeChunk = async (chunk: number[], worker: TaskWorker): Promise<void> => {
      const indices = chunk.filter((index) => locate(index).place % shards === shard - 1);
      const { result, dispute } = await worker.run(GENERATE, { ...plan, isDisputed: disputed }, { seed, indices });
      disputed ||= dispute !== undefined;
      result.forEach((made, at) => {
        tally[made?.expected === undefined ? 'unjudged' : 'written']++;
        if (made?.expected === undefined) return;
        write(`${indices[at]}.in`, made.input);
        write(`${indices[at]}.out`, made.expected);
      });
    };
    await shareOut(session.workers, chunksUpTo(cases), writeChunk, interrupt);
  };
  await invocation.withSession((session) => Promise.race([writeAll(session), aborted(interrupt)]), POLICIES.gen);
  const leftOut = tally.unjudged > 0 ? ` ${counted(tally.unjudged, 'case')} could not be made or answered.` : '';
  return {
    status: interrupt.aborted ? EXIT.interrupted : disputed ? EXIT.failed : EXIT.ok,
    json: { problem, seed, cases: tally.written, out, disputed },
    lines: [
      `Seed ${oneLine(seed)}`,
      `Wrote ${counted(tally.written, 'case')} to ${invocation.terminal.path(out)}.${leftOut}`,
      ...(disputed
        ? [
            `The oracle and the reference differ, so trust no answer yet. To see where: ${invocation.command('fuzz', problem)}`,
          ]
        : []),
    ],
  };
}
