// Replaces a candidate's source, sidecar and companions as one. The new version is first written whole into a hidden
// folder. If a kill comes while its files are moved into place, the next command that reads the candidate moves the rest.

import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { codeOf, messageOf, UserError } from '../base/errors.js';
import { entryAt, isWithin, namesIn, readStored, remove, rename, toJson, writeAtomic, writing } from '../base/files.js';
import { keptFolderOf } from '../build/companions.js';
import { discard } from '../bundle.js';

const VERSION = 1;
const PLAN = 'plan.json';
const ENDING = '.incoming';

const planSchema = z.object({ version: z.literal(VERSION), remove: z.array(z.string()), write: z.array(z.string()) });

const incomingFolderOf = (file: string): string => path.join(path.dirname(file), `_${path.basename(file)}${ENDING}`);

/** The source, the sidecar and the folder of companions. */
export const partsOf = (file: string): string[] => [keptFolderOf(file), `${file}.json`, file];

/** The new version may have a file where the old one had a folder of that name, or the other way round. */
function makeWay(folder: string, name: string): void {
  const parts = name.split(path.sep);
  for (let length = 1; length <= parts.length; length++) {
    const place = path.join(folder, ...parts.slice(0, length));
    const needsFolder = length < parts.length;
    if (entryAt(place)?.isDirectory() === !needsFolder) remove(place);
    if (needsFolder) fs.mkdirSync(place, { recursive: true });
  }
}

/** Every step can be done twice, and by two processes at once. */
function carryOut(file: string): void {
  const [folder, incoming] = [path.dirname(file), incomingFolderOf(file)];
  try {
    const { remove: outdated, write } = readStored(path.join(incoming, PLAN), planSchema, VERSION);
    const stray = [...outdated, ...write].find(
      (name) => !partsOf(file).some((part) => isWithin(part, path.join(folder, name))),
    );
    if (stray !== undefined) throw new Error(`its plan names ${stray}, which is no part of the candidate`);
    for (const name of outdated.filter((each) => entryAt(path.join(folder, each)))) remove(path.join(folder, name));
    for (const [at, name] of write.entries()) {
      makeWay(folder, name);
      unlessGone(() => rename(path.join(incoming, String(at)), path.join(folder, name)));
    }
  } catch (error) {
    // The plan is gone only after every file has been moved.
    if (codeOf(error) !== 'ENOENT')
      throw new UserError(`cannot move the new version of ${file} out of ${incoming}: ${messageOf(error)}`);
  }
  remove(incoming);
}

/** Only a checked-in file is ever swapped. A plan beside any other file is not banrye's. */
export function finishSwap(file: string): void {
  const isCheckedIn = path.basename(path.dirname(path.dirname(file))) === 'solvers';
  if (isCheckedIn && fs.existsSync(incomingFolderOf(file))) carryOut(file);
}

function unlessGone(move: () => void): void {
  try {
    move();
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

export function finishSwapsIn(folder: string): void {
  for (const name of namesIn(folder).filter((each) => each.startsWith('_') && each.endsWith(ENDING)))
    finishSwap(path.join(folder, name.slice(1, -ENDING.length)));
}

/** The names are paths from the folder of `file`. `beforeSwap` runs once the new version is safe on disk. */
export function swap(
  file: string,
  write: ReadonlyMap<string, string | Buffer>,
  outdated: readonly string[],
  beforeSwap: () => void,
): void {
  const draft = path.join(path.dirname(file), `.draft-${randomUUID()}`);
  try {
    writing(file, () => {
      fs.mkdirSync(draft, { recursive: true });
      for (const [at, content] of [...write.values()].entries())
        fs.writeFileSync(path.join(draft, String(at)), content, { flush: true });
    });
    writeAtomic(path.join(draft, PLAN), toJson({ version: VERSION, remove: outdated, write: [...write.keys()] }));
    beforeSwap();
    writing(file, () => rename(draft, incomingFolderOf(file)));
  } finally {
    discard(draft);
  }
  carryOut(file);
}
