// Sorts a class by person. The files that a site named are copied to a folder of that person's, under the names that the
// person gave them, and are sorted there apart from everyone else's.

import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../base/collections.js';
import { codeOf } from '../base/errors.js';
import { languageOfName } from '../build/languages/index.js';
import type { Person } from '../model/class.js';
import { Places } from '../problem/zip/places.js';
import { attribute } from './layouts/index.js';
import type { AttributedFile } from './layouts/layout.js';
import { plainOwners } from './layouts/plain.js';
import { type HandedIn, isLitter, type Listing, type PassedOver } from './listing.js';
import {
  type Expected,
  isLendable,
  isSourceName,
  NO_PART,
  type Submission,
  sparesAmong,
  submissionsOf,
} from './submissions.js';

/** Everything that one person handed in. All names are paths in the class's folder or zip. */
export interface HandIn {
  /** Undefined where a path does not tell whose a program is. */
  readonly person?: Person;
  /** Whether a site gave the person, whose whole submission this then is. */
  readonly isFromSite: boolean;
  readonly submissions: readonly Submission[];
  /** Without earlier versions. */
  readonly passedOver: readonly PassedOver[];
}

export interface SortedClass {
  readonly handIns: readonly HandIn[];
  readonly passedOver: PassedOver[];
}

type Named = AttributedFile & { readonly name: string };

export const personKey = ({ student, id }: Person): string => JSON.stringify([student, id]);

function latestOf(files: readonly Named[]): Named[] {
  return [...groupBy(files, ({ version }) => version?.of).values()].flatMap((same) => {
    const latest = Math.max(...same.map(({ version }) => version?.rank ?? 0));
    return same.filter(({ version }) => (version?.rank ?? 0) === latest);
  });
}

function without(handIn: HandIn, spares: readonly Submission[]): HandIn {
  const submissions = handIn.submissions.filter((each) => !spares.includes(each));
  const used = new Set(submissions.flatMap(({ files }) => files));
  const unused = new Set(spares.flatMap(({ files }) => files).filter((file) => !used.has(file)));
  return {
    ...handIn,
    submissions,
    passedOver: [...handIn.passedOver, ...[...unused].map((file) => ({ file, reason: NO_PART }))],
  };
}

/** False if the name is taken, or is none that a file can have. */
function copyTo(target: string, file: string): boolean {
  try {
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.copyFileSync(file, target, fs.constants.COPYFILE_EXCL);
    return true;
  } catch (error) {
    if (['EEXIST', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG'].includes(codeOf(error) ?? '')) return false;
    throw error;
  }
}

class PersonSorter {
  private readonly onDisk: ReadonlyMap<string, string>;
  private readonly reasons: ReadonlyMap<string, string>;
  private readonly unreadable: ReadonlySet<string>;

  constructor(
    listing: Listing,
    /** By folder, the files that are no one's and no program, such as a header that the teacher put there. */
    private readonly shared: ReadonlyMap<string, readonly HandedIn[]>,
    private readonly scratch: string,
    private readonly expected: Expected,
  ) {
    this.onDisk = new Map(listing.files.map(({ name, file }) => [name, file]));
    this.reasons = new Map(listing.passedOver.map(({ file, reason }) => [file, reason]));
    this.unreadable = new Set(listing.unreadable.map(({ name }) => name));
  }

  sort(all: readonly Named[]): HandIn {
    const latest = latestOf(all);
    const places = new Places(fs.mkdtempSync(path.join(this.scratch, 'person-')));
    const originals = new Map<string, string>();
    const ownName = (given: string): string => `own/${given.replace(/(?<=^|\/)\.\.?(?=\/|$)/g, '_')}`;
    const copied = (original: string, name: string): HandedIn[] => {
      const from = this.onDisk.get(original);
      if (!from || !copyTo(places.of(name), from)) return [];
      originals.set(name, original);
      return [{ name, file: places.of(name) }];
    };
    const own: Listing = { files: [], passedOver: [], unreadable: [] };
    const passedOver: PassedOver[] = [];
    for (const { name, path: given, refusal } of latest) {
      const copies = refusal ? [] : copied(name, ownName(given));
      own.files.push(...copies);
      if (copies.length > 0) continue;
      passedOver.push({
        file: name,
        reason: refusal ?? this.reasons.get(name) ?? 'another of the person’s files has its name',
      });
      if (this.unreadable.has(name)) own.unreadable.push({ name: ownName(given), file: places.of(ownName(given)) });
    }
    const [{ above, isFlat, person }] = latest;
    const isLost = (name: string): boolean => own.unreadable.some((each) => each.name === name);
    const lent = [
      ...all.flatMap(({ name, path: given, otherPath = given }) =>
        otherPath !== given ? [[name, ownName(otherPath)]] : [],
      ),
      ...(this.shared.get(above || '.') ?? []).map(({ name }) => [
        name,
        isFlat ? ownName(path.basename(name)) : path.basename(name),
      ]),
    ].flatMap(([original, name]) => (isLost(name) ? [] : copied(original, name)));

    const sorted = submissionsOf(own, this.expected, { lent });
    const original = (name: string): string => originals.get(name) ?? name;
    const submissions = sorted.submissions.map(({ candidate, files, ...rest }) => ({
      ...rest,
      candidate: { ...candidate, name: original(candidate.name) },
      ownPath: candidate.name.slice(ownName('').length),
      files: files.map(original),
    }));
    for (const { file, reason } of sorted.passedOver)
      passedOver.push({ file: original(file), reason: reason.replace(` ${ownName('')}`, ' ') });
    const isLate = latest.some((each) => each.person.isLate) || undefined;
    return without(
      { person: { ...person, isLate }, isFromSite: true, submissions, passedOver },
      sparesAmong(submissions),
    );
  }
}

function plainHandIns({ submissions, passedOver }: ReturnType<typeof submissionsOf>): HandIn[] {
  const rest = passedOver.filter(({ file }) => !isLitter(file));
  const names = rest.map(({ file }) => file);
  const programs = submissions.map(({ candidate }) => candidate.name);
  const owners = plainOwners(
    programs.length > 0 ? [...programs, ...names.filter(isSourceName)] : [],
    names.filter((name) => !isSourceName(name)),
  );
  const keyOf = (name: string): string | undefined => owners.get(name)?.key;
  const taken = groupBy(submissions, ({ candidate }) => keyOf(candidate.name));
  const left = groupBy(rest, ({ file }) => keyOf(file));
  return [...groupBy([...programs, ...owners.keys(), ...names.filter((name) => !keyOf(name))], keyOf)].map(
    ([key, [name]]) => {
      const handIn = {
        person: owners.get(name)?.person,
        isFromSite: false,
        submissions: taken.get(key) ?? [],
        passedOver: left.get(key) ?? [],
      };
      // The folder may be a section's after all, so only Java's and Kotlin's classes, which come in projects, are left out.
      const spares = key ? sparesAmong(handIn.submissions) : [];
      return without(
        handIn,
        spares.filter(({ candidate }) => /^(java|kotlin)$/.test(candidate.language.id)),
      );
    },
  );
}

export function sortClass(listing: Listing, scratch: string, expected: Expected = {}): SortedClass {
  const names = [...listing.files.map(({ name }) => name), ...listing.passedOver.map(({ file }) => file)];
  const attributed = attribute([...new Set(names)].filter((name) => !isLitter(name)));
  const named = [...attributed].map(([name, file]): Named => ({ ...file, name }));
  const noOnes = listing.files.filter(({ name }) => !attributed.has(name));
  const tops = new Set(named.map(({ above }) => above || '.'));
  const shared = noOnes.filter((each) => tops.has(path.dirname(each.name)) && isLendable(each, expected));
  const sorter = new PersonSorter(
    listing,
    groupBy(shared, ({ name }) => path.dirname(name)),
    fs.realpathSync.native(scratch),
    expected,
  );
  const fromSite = [...groupBy(named, ({ above, person }) => above + personKey(person)).values()].map((files) =>
    sorter.sort(files),
  );

  const used = new Set(fromSite.flatMap(({ submissions }) => submissions.flatMap(({ files }) => files)));
  const rest = submissionsOf(
    {
      files: noOnes.filter(({ name }) => !(used.has(name) && languageOfName(name))),
      passedOver: listing.passedOver.filter(({ file }) => !attributed.has(file)),
      unreadable: listing.unreadable.filter(({ name }) => !attributed.has(name)),
    },
    expected,
  );
  const handIns = [...fromSite, ...plainHandIns(rest)];
  const current = handIns.flatMap((each) => each.passedOver);
  const isCurrent = new Set(current.map(({ file }) => file));
  const earlier = named
    .filter(({ name }) => !isCurrent.has(name))
    .map(({ name, refusal }) => ({ file: name, reason: refusal ?? 'a later version was handed in' }));
  return {
    handIns,
    passedOver: [...current, ...earlier, ...rest.passedOver.filter(({ file }) => isLitter(file))]
      .filter(({ file }) => !used.has(file))
      .sort((a, b) => a.file.localeCompare(b.file)),
  };
}
