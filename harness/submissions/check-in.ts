// Copies a candidate into a problem's folder of solvers.

import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { entryAt, isFile, isFolder, remove, rename, slashed, toJson, writing } from '../base/files.js';
import { keptFiles, keptFolderOf } from '../build/companions.js';
import { languageByExtension } from '../build/languages/index.js';
import { digest, discard, disk } from '../bundle.js';
import type { Verdict } from '../model/verdict.js';
import { type Candidate, readCandidate } from '../problem/candidate.js';
import type { Sidecar } from '../problem/registry.js';
import { partsOf, swap } from '../problem/swap.js';
import { type HandedInNote, RECEIPT_VERSION, receiptFileOf } from './receipt.js';

/** Where the earlier versions of replaced candidates are kept. The name hides it from the registry. */
export const REPLACED_FOLDER = '_replaced';

type Contents = [name: string, bytes: Buffer][];

const nameBeside = (file: string, place: string): string => path.relative(path.dirname(file), place);

/** The files and folders among a checked-in file's companions. */
function keptPlacesOf(file: string): string[] {
  const kept = keptFolderOf(file);
  const names = isFolder(kept) ? fs.readdirSync(kept, { recursive: true, encoding: 'utf8' }) : [];
  return names.map((name) => path.join(kept, name));
}

const contentsOf = ({ bytes, companions }: Candidate, file: string): Contents => [
  ...keptFiles(file, companions),
  [path.basename(file), bytes],
];

/** Line ends do not count, since git may change them at a checkout. */
const digestOf = (contents: Contents): string =>
  digest(
    ...contents
      .map(([name, bytes]) => [slashed(name), bytes] as const)
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([name, bytes]) => [name.normalize('NFC'), bytes.toString('latin1').replaceAll('\r\n', '\n')]),
  );

/** Of the source and the companions that checking a candidate in as `file` would write. */
export const digestToWrite = (candidate: Candidate, file: string): string => digestOf(contentsOf(candidate, file));

/** Of the source and the companions that are checked in. */
export const digestOnDisk = (file: string): string =>
  digestOf(
    [...keptPlacesOf(file), file]
      .filter((place) => isFile(place) && place !== receiptFileOf(file) && path.basename(place) !== '.DS_Store')
      .map((place) => [nameBeside(file, place), fs.readFileSync(place)]),
  );

/** The last version has the candidate's own name. The versions before it move into folders named 1, 2 and so on. */
function keepReplaced(file: string): void {
  const folder = path.join(path.dirname(file), REPLACED_FOLDER);
  const placeIn = (...folders: string[]): string => path.join(folder, ...folders, path.basename(file));
  const partsAt = (place: string): string[] => partsOf(place).filter(entryAt);
  const move = (from: string, to: string): void => {
    for (const part of partsAt(from)) {
      fs.mkdirSync(path.dirname(to), { recursive: true });
      rename(part, path.join(path.dirname(to), path.basename(part)));
    }
  };
  const draft = placeIn(`.draft-${randomUUID()}`);
  try {
    writing(placeIn(), () => {
      for (const part of partsAt(file)) disk.copy(part, path.join(path.dirname(draft), path.basename(part)));
      let version = 1;
      while (partsAt(placeIn(String(version))).length > 0) version++;
      move(placeIn(), placeIn(String(version)));
      move(draft, placeIn());
    });
  } finally {
    discard(path.dirname(draft));
  }
}

/** Takes a candidate out of the class, and keeps it in `REPLACED_FOLDER`. */
export function retire(file: string): void {
  keepReplaced(file);
  // The source goes first, so that a kill leaves no candidate without its companions.
  writing(file, () => {
    for (const part of partsOf(file).toReversed()) remove(part);
  });
}

export interface Declaration {
  readonly expect?: Verdict;
  readonly example?: boolean;
  readonly handedIn?: HandedInNote;
}

/** Whatever it replaces is kept in `REPLACED_FOLDER`, unless the program and its sidecar stay the same. */
export function checkIn(candidate: Candidate, file: string, { expect, example, handedIn }: Declaration): Candidate {
  const link = [keptFolderOf(file), ...keptPlacesOf(file)].find((place) => entryAt(place)?.isSymbolicLink());
  if (link)
    throw new UserError(`${link} is a link, so ${path.basename(file)} is not replaced. Move or delete the link.`);
  const { language } = candidate;
  const sidecar: Sidecar = {
    expect,
    example,
    language: language === languageByExtension(file) ? undefined : language.id,
  };
  const write = new Map<string, string | Buffer>([
    [nameBeside(file, receiptFileOf(file)), toJson({ version: RECEIPT_VERSION, handedIn })],
    ...(Object.values(sidecar).some(Boolean) ? [[`${path.basename(file)}.json`, toJson(sidecar)] as const] : []),
    ...contentsOf(candidate, file),
  ]);
  const isNeeded = (name: string): boolean =>
    [...write.keys()].some((each) => each === name || each.startsWith(name + path.sep));
  const outdated = [`${file}.json`, ...keptPlacesOf(file)]
    .map((place) => nameBeside(file, place))
    .filter((name) => !isNeeded(name));
  const losesSidecar = isFile(`${file}.json`) && fs.readFileSync(`${file}.json`, 'utf8') !== toJson(sidecar);
  const losesSomething =
    losesSidecar || (partsOf(file).some(entryAt) && digestOnDisk(file) !== digestToWrite(candidate, file));
  swap(file, write, outdated, () => losesSomething && keepReplaced(file));
  return readCandidate(file);
}
