// The name under which each submission is checked in. It is the same whenever the class is added again, and is never
// the name of someone else's candidate.

import { realpathSync } from 'node:fs';
import path from 'node:path';
import { groupBy, present } from '../base/collections.js';
import { namesIn } from '../base/files.js';
import { withoutTxt } from '../build/languages/index.js';
import type { Candidate } from '../problem/candidate.js';
import { isCandidateName } from '../problem/registry.js';
import { digestOnDisk, digestToWrite } from './check-in.js';
import { type HandedInNote, readReceipt } from './receipt.js';

/** A path that says nothing of who wrote the program, as in a zip from one person. */
const NAMELESS = /^(main|solution|sol|index|a)\.[^/]+$/i;

export interface Place {
  readonly file: string;
  /** `edited` is for a submission that is as it was, while its checked-in copy has been edited. */
  readonly holds: 'nothing' | 'the same' | 'an earlier version' | 'edited';
  readonly note: HandedInNote;
  /** The name that its path gives it, if someone else's candidate has that name. */
  readonly insteadOf?: string;
}

export interface Naming {
  /** The start of each name. */
  readonly name?: string;
  /** Whether a submission of the same path from another folder or zip is the same person's. */
  readonly force?: boolean;
}

function nameOf(handedIn: string, prefix: string | undefined, copy: number): string {
  const byPath = [prefix, ...withoutTxt(handedIn).split('/')].filter(Boolean).join('-').replaceAll('/', '-');
  const usable = path.parse(isCandidateName(byPath) ? byPath : `added-${byPath}`);
  // A file's name has room for 255 bytes, and the names of its findings' files are longer.
  let stem = usable.name;
  while (Buffer.byteLength(stem) > 200) stem = [...stem].slice(0, -1).join('');
  return `${stem}${copy > 1 ? `-${copy}` : ''}${usable.ext}`;
}

/** `candidates` are named by their paths in `source`. `folder` is the problem's folder of solvers. */
export function placesOf(candidates: readonly Candidate[], source: string, folder: string, naming: Naming): Place[] {
  const { name: prefix, force } = naming;
  const here = path.relative(folder, realpathSync(source));
  const existing = namesIn(folder)
    .filter(isCandidateName)
    .map((name) => path.join(folder, name));
  const earlier = groupBy(
    existing.flatMap((file) => present([readReceipt(file)?.handedIn]).map((note) => ({ file, note }))),
    ({ note }) => (note.prefix === prefix ? note.name : undefined),
  );
  const earlierOf = ({ name }: Candidate): { file: string; note: HandedInNote }[] => earlier.get(name) ?? [];

  // A class that is downloaded again has a new name, but at least half of its programs are as they were.
  const unchanged = groupBy(
    candidates.flatMap((each) => earlierOf(each).filter(({ file, note }) => note.digest === digestToWrite(each, file))),
    ({ note }) => note.source,
  );
  const isThisClass = (other: string): boolean =>
    other === here || (candidates.length > 1 && 2 * (unchanged.get(other)?.length ?? 0) >= candidates.length);

  const taken = new Set(existing.map((file) => path.basename(file).toLowerCase()));
  const placeOf = (candidate: Candidate): Place => {
    const { name } = candidate;
    const at = (file: string, holds: Place['holds'], from = here): Place => ({
      file,
      holds,
      note: { source: from, name, prefix, digest: digestToWrite(candidate, file) },
    });
    const isAsBefore = ({ file, note }: { file: string; note: HandedInNote }): boolean =>
      note.digest === digestToWrite(candidate, file);
    const isUnedited = ({ file, note }: { file: string; note: HandedInNote }): boolean =>
      note.digest === digestOnDisk(file);
    const all = earlierOf(candidate);
    const fromHere = all.filter(({ note }) => note.source === here);
    const own = fromHere.length > 0 ? fromHere : all.filter(({ note }) => force || isThisClass(note.source));

    const same = (own.length > 0 || NAMELESS.test(name) ? own : all).find(isAsBefore);
    if (same)
      return at(same.file, isUnedited(same) ? 'the same' : 'edited', own.includes(same) ? here : same.note.source);
    const replaceable = own.find(isUnedited);
    if (replaceable) return at(replaceable.file, 'an earlier version');

    const usual = path.join(folder, nameOf(name, prefix, 1));
    const isCopiedByHand = existing.includes(usual) && !readReceipt(usual)?.handedIn;
    if (isCopiedByHand && digestOnDisk(usual) === digestToWrite(candidate, usual)) return at(usual, 'the same');
    let copy = 1;
    while (taken.has(nameOf(name, prefix, copy).toLowerCase())) copy++;
    taken.add(nameOf(name, prefix, copy).toLowerCase());
    const insteadOf = copy > 1 ? path.basename(usual) : undefined;
    return { ...at(path.join(folder, nameOf(name, prefix, copy)), 'nothing'), insteadOf };
  };
  return candidates.map(placeOf);
}
