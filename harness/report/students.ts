// What each student may see: their own programs and results, and nothing of the others or of how the class did.

import path from 'node:path';
import { groupBy, present } from '../base/collections.js';
import type { Example, Group, Phrase } from '../model/class.js';
import { claimsOf } from '../model/finding.js';
import type { CandidateRecord } from '../model/run.js';
import { namesReference } from '../problem/registry.js';
import type { ReportModel } from './model.js';
import type { Shown } from './page/finding-card.js';
import type { Source } from './page/sources.js';
import { keyOf, type Who } from './roster.js';

/** One program that a student handed in. It has either a record, or the reason why it was not judged. */
export interface Work extends Who {
  readonly record?: CandidateRecord;
  readonly reason?: string;
  /** The line of each group that it is in. */
  readonly mistakes: readonly Phrase[];
  readonly findings: readonly Shown[];
  /** Inputs for the mistakes that its findings may not show. An `actual` output is this very program's. */
  readonly examples: readonly (Pick<Example, 'input' | 'expected'> & { readonly actual?: string })[];
  /** Of a program that does not compile. */
  readonly source?: Source;
}

export interface Student {
  readonly name: string;
  readonly id?: string;
  readonly works: readonly Work[];
  /** The names under which the student's page is written: one for each of their candidates. */
  readonly files: readonly string[];
}

function examplesFor(candidate: string, groups: readonly Group[], findings: readonly Shown[]): Work['examples'] {
  const examples = present(groups.map(({ example }) => example)).filter(
    ({ input, notShownBy }) =>
      !notShownBy?.includes(candidate) && findings.every(({ finding }) => finding.input !== input),
  );
  return [...groupBy(examples, ({ input }) => input)].map(([input, same]) => ({
    input,
    expected: same[0].expected,
    actual: same.find((each) => each.candidate === candidate)?.actual,
  }));
}

const assumes = ({ finding }: Shown): boolean => claimsOf(finding.record).length > 0;

function worksOf({ candidates, skipped, groups, open, uncompiled }: ReportModel): Work[] {
  const findingsOf = groupBy(open, ({ finding }) => keyOf(finding.record));
  const judged = candidates.map((record): Work => {
    const { problem, candidate } = record;
    const findings = findingsOf.get(keyOf(record)) ?? [];
    // A difference that rests on an assumption is not yet a mistake.
    const isAsked = findings.length > 0 && findings.every(assumes);
    const own = groups
      .filter((group) => !isAsked && group.problem === problem && group.candidates.includes(candidate))
      .filter(
        (group) => group.example || !open.some((each) => each.finding.record.id === group.finding && assumes(each)),
      );
    return {
      problem,
      candidate,
      record,
      mistakes: [...new Map(present(own.map(({ says }) => says)).map((says) => [says.en, says])).values()],
      findings,
      examples:
        own.length > findings.filter((each) => !assumes(each)).length ? examplesFor(candidate, own, findings) : [],
      source: uncompiled.get(keyOf(record))?.source,
    };
  });
  const unjudged = skipped
    .filter((each) => !namesReference(each.candidate))
    .map((each) => ({ ...each, mistakes: [], findings: [], examples: [] }));
  return [...judged, ...unjudged].sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
}

/**
 * A name may be a guess from a path, or two people's, so a page never has two programs of one problem. Programs of
 * different problems are one person's if name and id agree, or else if their files have the same name.
 */
export function studentsOf(model: ReportModel): Student[] {
  const personOf = (work: Work): Pick<Student, 'name' | 'id'> => {
    const person = model.people.get(keyOf(work));
    return { name: person?.student ?? work.candidate, id: person?.id };
  };
  const all = worksOf(model);
  const alike = groupBy(all, (work) => JSON.stringify([work.problem, personOf(work)]));
  const pageOf = (work: Work): string => {
    const person = personOf(work);
    const isSure = person.id && alike.get(JSON.stringify([work.problem, person]))?.length === 1;
    return JSON.stringify([person, !isSure && work.candidate]);
  };
  // Some disks take names that differ only in case for one.
  const taken = new Set<string>();
  return [...groupBy(all, pageOf).values()].map((works) => {
    const files = [...groupBy(works, ({ candidate }) => path.basename(candidate))].map(([name, [{ problem }]]) => {
      const file = taken.has(name.toLowerCase()) ? `${name}.${problem}.html` : `${name}.html`;
      taken.add(name.toLowerCase());
      return file;
    });
    return { ...personOf(works[0]), works, files };
  });
}
