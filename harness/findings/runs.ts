// The state of each run, kept beside the findings.

import { statSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { messageOf } from '../base/errors.js';
import { ignoredFolder, namesIn, readStored, writeAtomic } from '../base/files.js';
import { discard } from '../bundle.js';
import { system } from '../exec/system/index.js';
import { hasStarted, RUN_VERSION, type RunRecord, runSchema } from '../model/run.js';
import { keepResults, keepResultsOf, resultsOfRun } from './results.js';
import type { Reports } from './store.js';

const KEPT_SEEDS = 10;

/** A live run saves far more often than this, so a process id that was reused does not block a resume for long. */
const SILENT_MS = 60_000;

const fileOf = (reports: Reports, id: string): string => path.join(reports.runFolder, 'runs', `${id}.json`);

export function writeRun(reports: Reports, record: RunRecord): void {
  ignoredFolder(reports.runFolder);
  writeAtomic(fileOf(reports, record.id), JSON.stringify(record));
  keepResultsOf(reports, record);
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
  const started = runs.filter(hasStarted);
  const last = started.at(-1);
  const shards = started.filter(
    ({ seed, request }) => seed === last?.seed && request.shard[1] === last.request.shard[1],
  );
  return [...new Map(shards.map((run) => [run.request.shard[0], run])).values()];
}

export const isLive = ({ status, owner, updatedAt }: RunRecord): boolean =>
  status === 'running' &&
  owner.host === hostname() &&
  system.processes.isRunning(owner.pid) &&
  Date.now() - Date.parse(updatedAt) < SILENT_MS;

export const isResumable = (run: RunRecord): boolean => run.status !== 'finished' && hasStarted(run);

/** Keeps the latest few runs, counting the shards of one as one, and the latest that can be resumed. Results stay. */
export function pruneRuns(reports: Reports, runs: readonly RunRecord[]): void {
  const kept = new Set([runs.findLast(isResumable), ...runs.filter(isLive)]);
  let rest = [...runs];
  for (let count = 0; count < KEPT_SEEDS; count++) {
    const latest = latestRun(rest);
    rest = rest.filter((run) => !latest.includes(run));
  }
  for (const run of rest.filter((each) => !kept.has(each))) {
    keepResults(reports, resultsOfRun(run));
    discard(fileOf(reports, run.id));
  }

  // A kill in the middle of a write leaves its draft.
  const folder = path.dirname(fileOf(reports, ''));
  for (const name of namesIn(folder).filter((each) => each.startsWith('.draft-'))) {
    const draft = path.join(folder, name);
    if (Date.now() - (statSync(draft, { throwIfNoEntry: false })?.mtimeMs ?? 0) > SILENT_MS) discard(draft);
  }
}
