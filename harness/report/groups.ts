// The groups of a class whose members were judged in different runs.

import { groupBy, present } from '../base/collections.js';
import { digest } from '../bundle.js';
import type { StoredResult } from '../findings/results.js';
import { inGeneral } from '../grouping/crashes.js';
import { type Example, type Group, largestFirst } from '../model/class.js';
import type { Finding } from '../model/finding.js';
import type { CandidateRecord } from '../model/run.js';
import { keyOf } from './roster.js';

/** One candidate in one group of one run. */
interface Membership {
  readonly record: CandidateRecord;
  readonly findings: readonly Finding[];
  readonly group: StoredResult['groups'][number];
  readonly run?: string;
  /** A group of another run that has the same line and one of these is of the same mistake. */
  readonly keys: readonly string[];
}

const symptomOf = ({ record, input, actual }: Finding): string =>
  digest(record.verdict, input, record.verdict === 'WA' ? actual : inGeneral(record.detail.replace(/ at line.*/, '')));

/** Every shard that caught a candidate has grouped it, so the first speaks for all. */
function membershipsOf(
  record: CandidateRecord,
  results: readonly StoredResult[],
  findings: readonly Finding[],
): Membership[] {
  const result = results.find(({ groups }) => groups.length > 0);
  const groups = result?.groups ?? [{ id: keyOf(record) }];
  // A finding stands for a mistake only in a program that has no other.
  const symptoms = groups.length === 1 ? findings.map(symptomOf) : [];
  const run = result?.run.isFinished ? result.run.id : undefined;
  return groups.map((group) => ({ record, findings, group, run, keys: [...(group.keys ?? []), ...symptoms] }));
}

/**
 * A late submission, or another shard's, joins a group that shares a key. A line is known to be true only of the
 * programs that it was read from, so the two lines must agree. What one run told apart stays apart.
 */
function acrossRuns(groups: readonly Membership[][]): Membership[][] {
  const joined: { members: Membership[]; keys: Set<string>; runs: Set<string | undefined> }[] = [];
  for (const members of groups.toSorted((a, b) => b.length - a.length)) {
    const [{ run, group }] = members;
    const keys = new Set(members.flatMap((member) => member.keys));
    const host = joined.find(
      (each) =>
        each.members[0].group.says?.en === group.says?.en &&
        !(run && each.runs.has(run)) &&
        [...keys].some((key) => each.keys.has(key)),
    );
    host?.members.push(...members);
    host?.runs.add(run);
    if (!host) joined.push({ members: [...members], keys, runs: new Set([run]) });
  }
  return joined.map(({ members }) => members);
}

/** Only the members whose own run found that they fail its input are known to show an example. */
function exampleOf(members: readonly Membership[]): Example | undefined {
  const example = members.find(({ record, group }) => group.example?.candidate === record.candidate)?.group.example;
  if (!example) return undefined;
  const shows = ({ record, group }: Membership): boolean =>
    group.example?.input === example.input && !group.example.notShownBy?.includes(record.candidate);
  return { ...example, notShownBy: members.filter((each) => !shows(each)).map(({ record }) => record.candidate) };
}

/** A member that was edited or removed has left, and its finding and its output go with it. */
function groupOf(members: readonly Membership[]): Group {
  const candidates = [...new Set(members.map(({ record }) => record.candidate))].sort();
  const ids = members.flatMap(({ findings }) => findings).map(({ record }) => record.id);
  const stored = members.map(({ group }) => group);
  return {
    problem: members[0].record.problem,
    candidates,
    finding: present(stored.map(({ finding }) => finding)).find((id) => ids.includes(id)) ?? ids.at(0),
    says: stored[0].says,
    example: exampleOf(members),
  };
}

/** Every failing candidate is in at least one group. The largest group comes first. */
export function groupsOf(
  candidates: readonly CandidateRecord[],
  results: readonly StoredResult[],
  open: readonly Finding[],
): Group[] {
  const [resultsOf, findingsOf] = [groupBy(results, keyOf), groupBy(open, ({ record }) => keyOf(record))];
  const memberships = candidates
    .filter(({ verdict }) => verdict !== 'OK')
    .flatMap((record) =>
      membershipsOf(record, resultsOf.get(keyOf(record)) ?? [], findingsOf.get(keyOf(record)) ?? []),
    );
  return [...groupBy(memberships, ({ record }) => record.problem).values()]
    .flatMap((own) => acrossRuns([...groupBy(own, ({ group }) => group.id).values()]))
    .map(groupOf)
    .sort(largestFirst);
}
