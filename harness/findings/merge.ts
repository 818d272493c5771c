// Every choice here is "the least under one total order", so the order of merging doesn't matter.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../base/collections.js';
import { namesIn } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { compareInputs } from '../model/case.js';
import type { Finding } from '../model/finding.js';
import { readRuns, writeRun } from './runs.js';
import { describeDamage, type Reports } from './store.js';

const latestOf = <T>(versions: T[], recordOf: (version: T) => { updatedAt: string }): T => {
  const keyOf = (version: T): string => recordOf(version).updatedAt + JSON.stringify(recordOf(version));
  return versions.reduce((latest, version) => (keyOf(version) > keyOf(latest) ? version : latest));
};

const sourcesOf = ({ folder }: Finding): Record<string, Buffer> =>
  Object.fromEntries(
    namesIn(folder)
      .filter((name) => /^(source|adapted)(\.|$)/.test(name))
      .map((name) => [name, readFileSync(path.join(folder, name))]),
  );

/** The smallest finding of each kind, up to the cap. Fixed and expected findings all stay. */
function survivors(ofCandidate: Finding[]): Finding[] {
  const stays = ({ record }: Finding): boolean => record.status === 'fixed' || record.expected;
  const open = ofCandidate.filter((finding) => !stays(finding));
  open.sort((a, b) => compareInputs(a.input, b.input) || a.record.id.localeCompare(b.record.id));
  const kinds = groupBy(open, ({ record }) =>
    JSON.stringify([record.verdict, record.place, record.kindTags.toSorted()]),
  );
  return [
    ...ofCandidate.filter(stays),
    ...[...kinds.values()].slice(0, LIMITS.findingsPerCandidate).map(([smallest]) => smallest),
  ];
}

export function merge(
  target: Reports,
  sources: readonly Reports[],
  notice: (message: string) => void,
): { findings: number; runs: number } {
  const [own, ...others] = [target, ...sources].map((reports) => {
    const { findings, damaged } = reports.read();
    for (const damage of damaged) notice(describeDamage(damage));
    return findings;
  });
  const versions = groupBy([...own, ...others.flat()], ({ record }) => target.folderOf(record));
  const latest = [...versions.values()].map((same) => latestOf(same, ({ record }) => record));
  const kept = [...groupBy(latest, ({ record }) => path.dirname(target.folderOf(record))).values()].flatMap(survivors);
  for (const finding of kept) if (!own.includes(finding)) target.save(finding, sourcesOf(finding));
  const keptFolders = new Set(kept.map(({ record }) => target.folderOf(record)));
  for (const finding of own) if (!keptFolders.has(target.folderOf(finding.record))) target.remove(finding);

  const [ownRuns, ...otherRuns] = [target, ...sources].map((reports) => readRuns(reports, notice));
  const runs = [...groupBy([...ownRuns, ...otherRuns.flat()], ({ id }) => id).values()].map((same) =>
    latestOf(same, (run) => run),
  );
  for (const run of runs) if (!ownRuns.includes(run)) writeRun(target, run);
  return { findings: kept.length, runs: runs.length };
}
