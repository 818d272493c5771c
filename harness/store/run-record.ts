// A run's state. `--resume` goes on from it, and the page is drawn from it.
import { rmSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import * as z from 'zod';
import { isRunning } from '../build/host.js';
import { messageOf } from '../errors.js';
import { VERDICTS } from '../judge/verdict.js';
import { ignoredFolder, namesIn, readStored, writeAtomic } from './files.js';
import type { Reports } from './reports.js';

export const RUN_VERSION = 1;
const KEPT_SEEDS = 10;
/** A live run saves far more often than this, so a process id that was reused does not block a resume for long. */
const SILENT_MS = 60_000;

const pair = z.tuple([z.number(), z.number()]);
const perLane = <T extends z.ZodType>(value: T) => z.object({ small: value, medium: value, large: value });

const warning = z.looseObject({ code: z.string(), message: z.string(), line: z.number().optional() });

const entrant = z.looseObject({
  problem: z.string(),
  candidate: z.string(),
  hash: z.string(),
  language: z.string(),
  expect: z.enum(VERDICTS).optional(),
  verdict: z.enum(VERDICTS),
  compileError: z.string().optional(),
  adapted: z.string().optional(),
  warnings: z.array(warning),
  /** The ids of its saved findings that this run could not stand behind. */
  setAside: z.array(z.string()).default([]),
  runner: z.string(),
  level: z.number(),
  /** Generated cases that were judged, and samples and saved ones. */
  cases: z.number(),
  knownCases: z.number(),
  firstFailure: z.object({ cases: z.number(), seconds: z.number() }).optional(),
  /** The ranges of each lane's turns that are still to do. A shard's turn `t` is place `t * shards + shard - 1`. */
  todo: perLane(z.array(pair)),
  spent: perLane(z.number()),
  checkSeconds: z.number(),
  reaches: z.record(
    z.string(),
    z.object({ min: z.number(), max: z.number(), lowest: z.number(), highest: z.number() }),
  ),
  tags: z.array(z.string()),
  declaredTags: z.array(z.string()),
  /** For inputs of each size, the slowest fresh run: bytes and CPU seconds. */
  timings: z.array(pair),
  limit: z.number(),
});

const request = z.looseObject({
  problems: z.array(z.string()),
  candidates: z.array(z.string()),
  seconds: z.number().optional(),
  /** Milliseconds since 1970. */
  until: z.number().optional(),
  cases: z.number().optional(),
  /** Which shard, from 1, and of how many. */
  shard: pair,
  shrinkSeconds: z.number(),
  timeFactor: z.number(),
  strict: z.boolean(),
  runner: z.enum(['auto', 'fresh']),
  failOn: z.enum(['any', 'new']),
  requiresSandbox: z.boolean().optional(),
});

const runSchema = z.looseObject({
  version: z.literal(RUN_VERSION),
  id: z.string().regex(/^[\w-]+$/),
  seed: z.string(),
  request,
  status: z.enum(['running', 'interrupted', 'finished']),
  owner: z.object({ pid: z.number(), host: z.string() }),
  startedAt: z.string(),
  updatedAt: z.string(),
  /** Spent searching. */
  seconds: z.number(),
  /** Seconds and cases. */
  timeline: z.array(pair),
  entrants: z.array(entrant),
  skipped: z.array(z.object({ problem: z.string(), candidate: z.string(), reason: z.string() })),
});

export type Warning = z.infer<typeof warning>;
export type EntrantRecord = z.infer<typeof entrant>;
export type RunRequest = z.infer<typeof request>;
export type RunRecord = z.infer<typeof runSchema>;

const fileOf = (reports: Reports, id: string): string => path.join(reports.runFolder, 'runs', `${id}.json`);

export function writeRun(reports: Reports, record: RunRecord): void {
  ignoredFolder(reports.runFolder);
  writeAtomic(fileOf(reports, record.id), JSON.stringify(record));
}

/** The oldest first. */
export function readRuns(reports: Reports, onDamage: (message: string) => void): RunRecord[] {
  const folder = path.dirname(fileOf(reports, ''));
  return namesIn(folder).flatMap((name) => {
    try {
      return name.endsWith('.json') ? [readStored(path.join(folder, name), runSchema, RUN_VERSION)] : [];
    } catch (error) {
      onDamage(`the run state ${path.join(folder, name)} is damaged, and was left as it is: ${messageOf(error)}`);
      return [];
    }
  });
}

/** The latest run, or for a sharded one, the latest record of each shard. */
export function latestRun(runs: readonly RunRecord[]): RunRecord[] {
  const last = runs.at(-1);
  const shards = runs.filter(({ seed, request }) => seed === last?.seed && request.shard[1] === last.request.shard[1]);
  return [...new Map(shards.map((run) => [run.request.shard[0], run])).values()];
}

export const isLive = ({ status, owner, updatedAt }: RunRecord): boolean =>
  status === 'running' &&
  owner.host === hostname() &&
  isRunning(owner.pid) &&
  Date.now() - Date.parse(updatedAt) < SILENT_MS;

/** Keeps the latest few runs, counting the shards of one as one, and the latest that can be resumed. */
export function pruneRuns(reports: Reports, runs: readonly RunRecord[]): void {
  const kept = new Set([runs.findLast(({ status }) => status !== 'finished'), ...runs.filter(isLive)]);
  let rest = [...runs];
  for (let count = 0; count < KEPT_SEEDS; count++) {
    const latest = latestRun(rest);
    rest = rest.filter((run) => !latest.includes(run));
  }
  for (const run of rest) if (!kept.has(run)) rmSync(fileOf(reports, run.id), { force: true });

  // A kill in the middle of a write leaves its draft.
  const folder = path.dirname(fileOf(reports, ''));
  for (const name of namesIn(folder).filter((each) => each.startsWith('.draft-'))) {
    const draft = path.join(folder, name);
    if (Date.now() - (statSync(draft, { throwIfNoEntry: false })?.mtimeMs ?? 0) > SILENT_MS)
      rmSync(draft, { force: true });
  }
}
