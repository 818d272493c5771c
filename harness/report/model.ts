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
import { sumCounts } from '../model/counts.js';
import type { Finding } from '../model/finding.js';
import type { Group } from '../model/run.js';
import { blankRecord, type CandidateRecord, REFERENCE, type RunRecord } from '../model/run.js';
import type { Warning } from '../model/warning.js';
import { readCandidate } from '../problem/candidate.js';
import type { Project } from '../problem/registry.js';
import { answersTo, readSidecar } from '../problem/registry.js';
import type { Shown } from './page/finding-card.js';

export interface ReportModel {
  /** The shards of the latest run. */
  readonly runs: readonly RunRecord[];
  /** No reference is among them. */
  readonly candidates: readonly CandidateRecord[];
  readonly references: readonly CandidateRecord[];
  /** Every failing candidate is in one. */
  readonly groups: readonly Group[];
  /** The sources of those that do not compile, where they can still be had. */
  readonly uncompiled: ReadonlyMap<CandidateRecord, string | undefined>;
  readonly notices: readonly string[];
  readonly skipped: RunRecord['skipped'];
  /** A page for some people's programs leaves these out. */
  readonly errors: RunRecord['errors'];
  readonly timeline: RunRecord['timeline'];
  readonly open: readonly Shown[];
  /** What the latest run found to be fixed. */
  readonly fixed: readonly Finding[];
}

export const keyOf = ({ problem, candidate }: { problem: string; candidate: string }): string =>
  `${problem}/${candidate}`;

function acrossShards(all: readonly CandidateRecord[]): CandidateRecord {
  return {
    ...(all.find(({ verdict }) => verdict !== 'OK') ?? all[0]),
    counts: { ...all[0].counts, generated: sumCounts(...all.map(({ counts }) => counts.generated)) },
    sketch: joinSketches(...all.map(({ sketch }) => sketch)),
    onlyRan: joinRanges(all.flatMap(({ onlyRan }) => Object.entries(onlyRan))),
    otherWarnings: [
      ...new Map(all.flatMap(({ otherWarnings = [] }) => otherWarnings).map((each) => [each.code, each])).values(),
    ],
    failsOn: all.flatMap(({ failsOn = [] }) => failsOn),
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

function sourceOf(
  record: Pick<CandidateRecord, 'problem' | 'candidate' | 'language' | 'hash'>,
  project: Project,
  folder = '',
): string | undefined {
  const copies = folder ? namesIn(folder).filter((name) => name.startsWith('source.')) : [];
  const places = [
    ...copies.map((name) => path.join(folder, name)),
    path.join(project.solversFolder(record.problem), record.candidate),
  ];
  const isAccused = (place: string): boolean => {
    try {
      return readCandidate(place, record.language).hash === record.hash;
    } catch {
      return false;
    }
  };
  const place = places.find(isAccused);
  const bytes = place === undefined ? undefined : readFileSync(place);
  return bytes && decodeText(bytes).text;
}

/** Shards group apart, so groups that share a member are joined. */
function joinedGroups(
  runs: readonly RunRecord[],
  candidates: readonly CandidateRecord[],
  open: readonly Shown[],
): Group[] {
  const failing = candidates.filter(({ verdict }) => verdict !== 'OK');
  let joined: Group[] = failing.map(({ problem, candidate }) => ({ problem, candidates: [candidate] }));
  for (const { problem, candidates: names, finding } of runs.flatMap(({ groups = [] }) => groups)) {
    const touched = joined.filter(
      (each) => each.problem === problem && each.candidates.some((name) => names.includes(name)),
    );
    if (touched.length > 0)
      joined = [
        ...joined.filter((each) => !touched.includes(each)),
        { problem, finding, candidates: touched.flatMap((each) => each.candidates).sort() },
      ];
  }
  return joined
    .map((group) => {
      const own = open
        .map(({ finding }) => finding.record)
        .filter(({ problem, candidate }) => problem === group.problem && group.candidates.includes(candidate));
      return { ...group, finding: (own.find(({ id }) => id === group.finding) ?? own.at(0))?.id };
    })
    .sort(
      (a, b) =>
        b.candidates.length - a.candidates.length ||
        a.problem.localeCompare(b.problem) ||
        a.candidates[0].localeCompare(b.candidates[0]),
    );
}

export interface Choice {
  /** Narrows it to some people's programs, and then takes in their findings from any run. */
  readonly names?: readonly string[];
  readonly withoutExamples?: boolean;
}

export function gather(
  reports: Reports,
  project: Project,
  { names, withoutExamples }: Choice,
  notice: (message: string) => void,
): ReportModel {
  const runs = latestRun(readRuns(reports, notice));
  const { findings, damaged } = reports.read();
  for (const damage of damaged) notice(describeDamage(damage));
  const isWanted = ({ problem, candidate }: { problem: string; candidate: string }): boolean =>
    (names?.some((name) => answersTo(candidate, name)) ?? true) &&
    !(withoutExamples && readSidecar(path.join(project.solversFolder(problem), candidate)).example);
  const wanted = <T extends { problem: string; candidate: string }>(all: readonly T[]): T[] => all.filter(isWanted);
  const ran = [...groupBy(wanted(runs.flatMap(({ entrants }) => entrants)), keyOf).values()].map(acrossShards);
  const inRun = new Set(ran.map(keyOf));
  const relevant = findings.filter(
    ({ record }) => isWanted(record) && (names || runs.length === 0 || (inRun.has(keyOf(record)) && !record.checked)),
  );

  const setAside = new Set(runs.flatMap(({ entrants }) => entrants).flatMap(({ setAside }) => setAside));
  const open = relevant
    .filter(({ record }) => record.status === 'fails' && !setAside.has(record.id))
    .map((finding) => ({
      finding,
      isNew: runs.some(({ id }) => id === finding.record.run),
      source: sourceOf({ ...finding.record, hash: finding.record.candidateHash }, project, finding.folder),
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
  const isJudge = ({ language }: CandidateRecord): boolean => language === REFERENCE.language;
  const candidates = [...ran, ...fromFindings].filter((each) => !isJudge(each));
  return {
    runs,
    candidates,
    references: [...ran, ...fromFindings].filter(isJudge),
    groups: joinedGroups(runs, candidates, open),
    uncompiled: new Map(
      candidates
        .filter(({ compileError }) => compileError !== undefined)
        .map((each) => [each, sourceOf(each, project)]),
    ),
    notices: [...new Set(runs.flatMap(({ notices = [] }) => notices))],
    skipped: [...new Map(wanted(runs.flatMap(({ skipped }) => skipped)).map((each) => [keyOf(each), each])).values()],
    errors: names
      ? []
      : [...new Map(runs.flatMap(({ errors }) => errors).map((each) => [each.message, each])).values()],
    timeline: joinedTimeline(runs),
    open,
    fixed: relevant.filter(({ record }) => record.status === 'fixed' && record.updatedAt >= since),
  };
}

/** What one person may see: nothing of the others, nor of how the class did. */
export function modelOfOne(model: ReportModel, name: string): ReportModel {
  const isOwn = ({ candidate }: { candidate: string }): boolean => candidate === name;
  const candidates = model.candidates.filter(isOwn);
  const open = model.open.filter(({ finding }) => isOwn(finding.record));
  return {
    ...model,
    candidates,
    open,
    references: [],
    errors: [],
    notices: [],
    timeline: [],
    groups: joinedGroups([], candidates, open),
    skipped: model.skipped.filter(isOwn),
    fixed: model.fixed.filter(({ record }) => isOwn(record)),
  };
}

export const warningsOf = ({ gaps, warnings, otherWarnings = [] }: CandidateRecord): Warning[] => [
  ...gaps,
  ...warnings,
  ...otherWarnings,
];

export const isUnexpected = ({ verdict, expect, warnings }: CandidateRecord): boolean =>
  verdict === 'OK' ? warnings.some(({ code }) => code === 'expected-passes') : verdict !== expect;

/** From 0, or -1 for a candidate that is in no group. */
export const groupIndexOf = (
  groups: readonly Group[],
  { problem, candidate }: { problem: string; candidate: string },
): number => groups.findIndex((group) => group.problem === problem && group.candidates.includes(candidate));
