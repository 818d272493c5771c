// Gathers what the page shows from a folder of reports.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../base/collections.js';
import { joinSketches } from '../base/distinct.js';
import { namesIn } from '../base/files.js';
import { decodeText } from '../build/source.js';
import { joinRanges, slowestOfEachSize } from '../engine/tally.js';
import { latestRun, readRuns } from '../findings/runs.js';
import { describeDamage, type Reports } from '../findings/store.js';
import { compareInputs } from '../model/case.js';
import type { Finding } from '../model/finding.js';
import { blankRecord, type CandidateRecord, type RunRecord } from '../model/run.js';
import { readCandidate } from '../problem/candidate.js';
import type { Project } from '../problem/registry.js';
import type { Shown } from './page/finding-card.js';

export interface ReportModel {
  /** The shards of the latest run. */
  readonly runs: readonly RunRecord[];
  readonly candidates: readonly CandidateRecord[];
  readonly skipped: RunRecord['skipped'];
  /** A page for some people's programs leaves these out. */
  readonly errors: RunRecord['errors'];
  readonly timeline: RunRecord['timeline'];
  readonly open: readonly Shown[];
  /** What the latest run found to be fixed. */
  readonly fixed: readonly Finding[];
}

const keyOf = ({ problem, candidate }: { problem: string; candidate: string }): string => `${problem}/${candidate}`;

function acrossShards(all: readonly CandidateRecord[]): CandidateRecord {
  return {
    ...(all.find(({ verdict }) => verdict !== 'OK') ?? all[0]),
    cases: all.reduce((sum, { cases }) => sum + cases, 0),
    unanswered: { ...all[0].unanswered, cases: all.reduce((sum, { unanswered }) => sum + unanswered.cases, 0) },
    sketch: joinSketches(...all.map(({ sketch }) => sketch)),
    onlyRan: joinRanges(all.flatMap(({ onlyRan }) => Object.entries(onlyRan))),
    tags: [...new Set(all.flatMap(({ tags }) => tags))],
    warnings: [
      ...new Map(
        all.flatMap(({ warnings }) => warnings).map((warning) => [`${warning.code} ${warning.line}`, warning]),
      ).values(),
    ],
    reaches: joinRanges(all.flatMap(({ reaches }) => Object.entries(reaches))),
    timings: slowestOfEachSize(all.flatMap(({ timings }) => timings)),
  };
}

function joinedTimeline(runs: readonly RunRecord[]): RunRecord['timeline'] {
  const longest =
    runs.map(({ timeline }) => timeline).sort((a, b) => (b.at(-1)?.[0] ?? 0) - (a.at(-1)?.[0] ?? 0))[0] ?? [];
  return longest.map(([time]) => [
    time,
    runs.reduce((sum, { timeline }) => sum + (timeline.findLast(([at]) => at <= time)?.[1] ?? 0), 0),
  ]);
}

function sourceOf({ folder, record }: Finding, project: Project): string | undefined {
  const copies = namesIn(folder).filter((name) => name.startsWith('source.'));
  const places = [
    ...copies.map((name) => path.join(folder, name)),
    path.join(project.solversFolder(record.problem), record.candidate),
  ];
  const isAccused = (place: string): boolean => {
    try {
      return readCandidate(place, record.language).hash === record.candidateHash;
    } catch {
      return false;
    }
  };
  const place = places.find(isAccused);
  const bytes = place === undefined ? undefined : readFileSync(place);
  return bytes && decodeText(bytes).text;
}

/** `isWanted` narrows the page to some people's programs, and then takes in findings from any run. */
export function gather(
  reports: Reports,
  project: Project,
  isWanted: ((candidate: string) => boolean) | undefined,
  notice: (message: string) => void,
): ReportModel {
  const runs = latestRun(readRuns(reports, notice));
  const { findings, damaged } = reports.read();
  for (const damage of damaged) notice(describeDamage(damage));
  const wanted = <T extends { candidate: string }>(all: readonly T[]): T[] =>
    all.filter(({ candidate }) => isWanted?.(candidate) ?? true);
  const ran = [...groupBy(wanted(runs.flatMap(({ entrants }) => entrants)), keyOf).values()].map(acrossShards);
  const inRun = new Set(ran.map(keyOf));
  const relevant = findings.filter(({ record }) =>
    isWanted ? isWanted(record.candidate) : runs.length === 0 || (inRun.has(keyOf(record)) && !record.checked),
  );

  const setAside = new Set(runs.flatMap(({ entrants }) => entrants).flatMap(({ setAside }) => setAside));
  const open = relevant
    .filter(({ record }) => record.status === 'fails' && !setAside.has(record.id))
    .map((finding) => ({
      finding,
      isNew: runs.some(({ id }) => id === finding.record.run),
      source: sourceOf(finding, project),
      place: path.relative(path.dirname(reports.root), finding.folder),
    }))
    .sort(
      (a, b) =>
        Number(a.finding.record.expected) - Number(b.finding.record.expected) ||
        Number(b.isNew) - Number(a.isNew) ||
        keyOf(a.finding.record).localeCompare(keyOf(b.finding.record)) ||
        compareInputs(a.finding.input, b.finding.input),
    );
  const absent = [
    ...groupBy(
      open.map(({ finding }) => finding.record),
      keyOf,
    ).values(),
  ].filter(([record]) => !inRun.has(keyOf(record)));
  const fromFindings = absent.map(([{ problem, candidate, verdict, expected, language }]) => ({
    ...blankRecord({ problem, candidate, hash: '', language, expect: expected ? verdict : undefined }),
    verdict,
  }));
  const since = runs.map(({ startedAt }) => startedAt).sort()[0] ?? '';
  return {
    runs,
    candidates: [...ran, ...fromFindings],
    skipped: [...new Map(wanted(runs.flatMap(({ skipped }) => skipped)).map((each) => [keyOf(each), each])).values()],
    errors: isWanted
      ? []
      : [...new Map(runs.flatMap(({ errors }) => errors).map((each) => [each.message, each])).values()],
    timeline: joinedTimeline(runs),
    open,
    fixed: relevant.filter(({ record }) => record.status === 'fixed' && record.updatedAt >= since),
  };
}
