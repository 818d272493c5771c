// Adds a library or updates it. Nothing else in banrye fetches anything.

import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { codeOf, UserError } from '../base/errors.js';
import { isFile, isFolder, namesIn, remove, rename, slashed, writing } from '../base/files.js';
import { findTool } from '../build/tools.js';
import { discard } from '../bundle.js';
import { type Scan, scanLibrary } from './scan.js';
import { type Library, placeOf, requireReplaceable, writeLibrary } from './store.js';

const GIT_URL = /^(?:(?:https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:)/;

export interface Added {
  readonly library: Library;
  readonly unreadable: readonly string[];
}

const isBareRepository = (folder: string): boolean =>
  isFile(path.join(folder, 'HEAD')) && isFolder(path.join(folder, 'objects'));

async function clone(url: string, target: string, interrupt: AbortSignal): Promise<void> {
  const git = await findTool('git');
  if (!git) throw new UserError('git is not installed. Install it, or download the library and add its folder.');
  // A symbolic link in a stranger's repository could pass one of the user's files off as a sample.
  const settings = ['core.symlinks=false', 'core.autocrlf=false', 'core.longpaths=true'];
  const words = [
    'clone',
    '--quiet',
    '--depth',
    '1',
    ...settings.flatMap((each) => ['--config', each]),
    '--',
    url,
    target,
  ];
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0' };
  try {
    await promisify(execFile)(git, words, { env, signal: interrupt });
  } catch (error) {
    // The error's own message repeats the URL, with any token in it.
    const said = (error as { stderr?: string }).stderr?.trim() || codeOf(error);
    if (!interrupt.aborted) throw new UserError(`git could not clone the library:\n${said}`);
  }
}

/** Undefined if it was interrupted. */
async function scanned(folder: string, source: string, interrupt: AbortSignal): Promise<Scan | undefined> {
  const scan = await scanLibrary(folder, interrupt);
  if (interrupt.aborted) return undefined;
  if (scan.withSolution > 0) return scan;
  const why = scan.unreadable.at(0) ?? 'no folder in it has a right solution, in a file named correct_*';
  throw new UserError(`${source} has no problem that banrye can use: ${why}`);
}

function record(where: Pick<Library, 'source' | 'kind' | 'folder'>, scan: Scan): Added {
  const { entries, withSolution, unreadable } = scan;
  const library = { ...where, added: new Date().toISOString(), problems: entries.length, withSolution };
  writeLibrary(library, entries);
  return { library, unreadable };
}

/** The new clone takes the old one's path only once it is indexed, so findings still replay and a failure changes nothing. */
async function addClone(url: string, interrupt: AbortSignal): Promise<Added | undefined> {
  // A token in the URL is neither printed nor kept in our record.
  const source = url.replace(/^(https?:\/\/)[^/]*@/, '$1').replace(/\/+$/, '');
  requireReplaceable(source);
  const place = placeOf(source);
  const work = writing(place, () => {
    fs.mkdirSync(place, { recursive: true });
    return fs.mkdtempSync(path.join(place, 'adding-'));
  });
  const [fresh, old, folder] = [path.join(work, 'new'), path.join(work, 'old'), path.join(place, 'clone')];
  try {
    await clone(url, fresh, interrupt);
    const scan = await scanned(fresh, source, interrupt);
    if (!scan) return undefined;
    if (isFolder(folder)) rename(folder, old);
    try {
      rename(fresh, folder);
      return record({ source, kind: 'git', folder }, scan);
    } catch (error) {
      remove(folder);
      if (isFolder(old)) rename(old, folder);
      throw error;
    }
  } finally {
    discard(work);
    if (namesIn(place).length === 0) fs.rmdirSync(place);
  }
}

/** `given` is a git URL, or a path from the folder `here`. Undefined if it was interrupted, and so changed nothing. */
export async function addLibrary(given: string, here: string, interrupt: AbortSignal): Promise<Added | undefined> {
  if (GIT_URL.test(given)) return addClone(given, interrupt);
  if (given === '' || !isFolder(path.resolve(here, given)))
    throw new UserError(`${given} is neither a folder nor a git URL, such as https://github.com/owner/name`);
  const folder = fs.realpathSync(path.resolve(here, given));
  if (isBareRepository(folder)) return addClone(`file://${slashed(folder)}`, interrupt);
  requireReplaceable(folder);
  const scan = await scanned(folder, given, interrupt);
  return scan && record({ source: folder, kind: 'folder', folder }, scan);
}
