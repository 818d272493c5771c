// The latest result of each version of each checked-in candidate. Results outlive the runs that gave them.

import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { groupBy } from '../base/collections.js';
import { messageOf } from '../base/errors.js';
import { ignoredFolder, namesIn, readStored, writeAtomic } from '../base/files.js';
import { digest } from '../bundle.js';
import { type CandidateRecord, candidateSchema, evidenceOf, REFERENCE, type RunRecord } from '../model/run.js';
import type { Reports } from './store.js';

const VERSION = 1;

const storedSchema = z.looseObject({
  version: z.literal(VERSION),
  problem: z.string(),
  candidate: z.string(),
  run: z.object({
    id: z.string(),
    seed: z.string(),
    shard: z.tuple([z.number(), z.number()]),
    updatedAt: z.string(),
    isFinished: z.boolean(),
  }),
  /** A result has either a record, or the reason why the run skipped the candidate. */
  record: candidateSchema.optional(),
  skipped: z.string().optional(),
  /** If the run grouped the candidate: the members of its group by `versionOf`, and the finding that shows the group. */
  group: z.object({ members: z.array(z.string()), finding: z.string().optional() }).optional(),
});
export type StoredResult = z.infer<typeof storedSchema>;

/** Names one version of one candidate. */
export const versionOf = (who: Pick<CandidateRecord, 'problem' | 'candidate' | 'hash' | 'language'>): string =>
  digest(who.problem, who.candidate, who.hash, who.language).slice(0, 20);

const folderOf = (reports: Reports): string => path.join(reports.runFolder, 'results');

const fileNameOf = ({ problem, candidate, record, run }: StoredResult): string =>
  `${versionOf(record ?? { problem, candidate, hash: '', language: '' })}-${run.shard.join('of')}.json`;

/** A total order, so merging gives the same in any order. A run that was stopped before it compared anything ranks last. */
const rankOf = ({ run, record }: StoredResult): string =>
  `${Number(run.isFinished || !record || evidenceOf(record) !== 'none')} ${run.updatedAt} ${run.id}`;

export const latestResult = (results: readonly StoredResult[]): StoredResult =>
  results.reduce((latest, each) => (rankOf(each) > rankOf(latest) ? each : latest));

export function resultsOfRun({
  id,
  seed,
  request,
  updatedAt,
  status,
  entrants,
  skipped,
  groups,
}: RunRecord): StoredResult[] {
  const run = { id, seed, shard: request.shard, updatedAt, isFinished: status === 'finished' };
  const groupOf = ({ problem, candidate }: CandidateRecord): StoredResult['group'] => {
    const group = groups?.find((each) => each.problem === problem && each.candidates.includes(candidate));
    const members = entrants.filter((each) => each.problem === problem && group?.candidates.includes(each.candidate));
    return group && { members: members.map(versionOf), finding: group.finding };
  };
  const resultOf = (
    { problem, candidate }: Pick<StoredResult, 'problem' | 'candidate'>,
    more: Partial<StoredResult>,
  ): StoredResult => storedSchema.parse({ version: VERSION, problem, candidate, run, ...more });
  return [
    ...entrants
      .filter(({ language }) => language !== REFERENCE.language)
      .map((record) => resultOf(record, { record, group: groupOf(record) })),
    ...skipped.map((each) => resultOf(each, { skipped: each.reason })),
  ];
}

function readResult(file: string, onDamage: (message: string) => void): StoredResult | undefined {
  try {
    return readStored(file, storedSchema, VERSION);
  } catch (error) {
    onDamage(`the result ${file} is damaged, and was left as it is: ${messageOf(error)}`);
    return undefined;
  }
}

/** Stores each result, unless a later one of its version is there. */
export function keepResults(reports: Reports, results: readonly StoredResult[]): void {
  for (const result of results) {
    const file = path.join(folderOf(reports), fileNameOf(result));
    if (existsSync(file)) {
      const there = readResult(file, () => {});
      if (!there || latestResult([there, result]) === there) continue;
    }
    ignoredFolder(reports.runFolder);
    writeAtomic(file, JSON.stringify(result));
  }
}

/** Stores the results of a run that has ended. Until then they are read from its state. */
export function keepResultsOf(reports: Reports, run: RunRecord): void {
  if (run.status !== 'running') keepResults(reports, resultsOfRun(run));
}

/** The stored results, and those of `runs`, which may be still going or may have been killed. */
export function readResults(
  reports: Reports,
  runs: readonly RunRecord[],
  onDamage: (message: string) => void,
): StoredResult[] {
  const stored = namesIn(folderOf(reports))
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => readResult(path.join(folderOf(reports), name), onDamage) ?? []);
  return [...groupBy([...stored, ...runs.flatMap(resultsOfRun)], fileNameOf).values()].map(latestResult);
}
