// `gen`: the cases of a run, as `<n>.in` and `<n>.out`.

import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { shareOut } from '../base/collections.js';
import { namesIn, writing } from '../base/files.js';
import { type Output, objectionTo, requireSameTest, writeOwn } from '../base/own-files.js';
import type { TaskWorker } from '../engine/pool.js';
import type { Session } from '../engine/session.js';
import { GENERATE } from '../engine/worker/tasks.js';
import { locate, placesFrom } from '../format/schedule.js';
import type { Finding } from '../model/finding.js';
import type { Origin } from '../model/problem.js';
import type { RunRequest } from '../model/run.js';

export interface CaseOrder {
  readonly origin: Origin;
  /** The problem's findings, which may show that its judges differ. */
  readonly saved: readonly Finding[];
  readonly seed: string;
  readonly cases: number;
  readonly shard: RunRequest['shard'];
  readonly out: string;
  readonly interrupt: AbortSignal;
}

/** It is kept up to date, so that an interrupted command can say how far it got. */
export interface CaseTally {
  written: number;
  unjudged: number;
  /** Whether the oracle and the reference differed. */
  disputed: boolean;
}

const CHUNK = 64;

function* chunksUpTo(cases: number): Iterable<number[]> {
  for (let first = 1; first <= cases; first += CHUNK) yield placesFrom(first, Math.min(CHUNK, cases - first + 1));
}

/** The case numbers under which the user has a file in the folder. */
export function numbersInUse(folder: string, cases: number): number[] {
  const numbers = namesIn(folder)
    .filter((name) => /^[1-9]\d*\.(in|out)$/.test(name) && Number.parseInt(name, 10) <= cases)
    .filter((name) => objectionTo(path.join(folder, name)))
    .map((name) => Number.parseInt(name, 10));
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** A file's number is its case's, so no other number will do. Nothing is written if a file of the user's is in the way. */
export async function writeCases(session: Session, order: CaseOrder, tally: CaseTally): Promise<void> {
  const {
    origin,
    saved,
    seed,
    cases,
    shard: [shard, shards],
    out,
    interrupt,
  } = order;
  writing(out, () => mkdirSync(out, { recursive: true }));
  const plan = await (await session.open(origin)).plan;
  tally.disputed = (await session.savedDispute(plan, saved)) !== undefined;

  /** Undefined for a case that could not be made or answered. */
  const make = async (chunk: number[], worker: TaskWorker): Promise<(Output[] | undefined)[]> => {
    const indices = chunk.filter((index) => locate(index).place % shards === shard - 1);
    const { result, dispute } = await worker.run(GENERATE, { ...plan, isDisputed: tally.disputed }, { seed, indices });
    tally.disputed ||= dispute !== undefined;
    return result.map((made, at) =>
      made?.expected === undefined
        ? undefined
        : [
            { file: path.join(out, `${indices[at]}.out`), content: made.expected },
            { file: path.join(out, `${indices[at]}.in`), content: made.input },
          ],
    );
  };
  const compare = async (number: number, worker: TaskWorker): Promise<void> =>
    requireSameTest((await make([number], worker))[0] ?? []);
  const write = async (chunk: number[], worker: TaskWorker): Promise<void> => {
    for (const files of await make(chunk, worker)) {
      if (files) writeOwn(files);
      tally[files ? 'written' : 'unjudged']++;
    }
  };
  await shareOut(session.workers, numbersInUse(out, cases), compare, interrupt);
  await shareOut(session.workers, chunksUpTo(cases), write, interrupt);
}
