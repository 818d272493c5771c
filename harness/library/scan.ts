// Finds the problem folders of a library, and makes the index's entry for each.

import path from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { groupBy } from '../base/collections.js';
import { codeOf, messageOf, UserError } from '../base/errors.js';
import { isFolder, typedEntriesIn } from '../base/files.js';
import { languageByExtension } from '../build/languages/index.js';
import { isStrayFile, readMetadata, readSamples } from '../problem/layout.js';
import { fingerprintOf } from './fingerprint.js';
import { plainLink, siteOfLink, siteOfNames } from './sites.js';
import type { Entry } from './store.js';

export interface Scan {
  readonly entries: Entry[];
  readonly withSolution: number;
  /** Why each folder that is left out could not be read. */
  readonly unreadable: string[];
}

const isSolution = (name: string): boolean => name.startsWith('correct') && languageByExtension(name) !== undefined;

function entryOf(root: string, folder: string, names: readonly string[]): Entry {
  const { title, externalLink } = readMetadata(folder, names);
  const link = typeof externalLink === 'string' ? plainLink(externalLink) : undefined;
  const relative = path.relative(root, folder);
  const samples: Entry['samples'] = {};
  for (const { input, output } of readSamples(folder))
    samples[fingerprintOf(input)] ||= output === undefined ? '' : fingerprintOf(output);
  return {
    folder: relative,
    number: /^\d{3,}(?![a-z\d])/i.exec(path.basename(folder))?.[0] ?? /\/problem\/(\d+)$/.exec(link ?? '')?.[1],
    title,
    link,
    site: link === undefined ? siteOfNames(relative.split(path.sep).reverse()) : siteOfLink(link),
    samples,
  };
}

/** A problem with no solution is indexed too, so that another with the same samples is not taken in its place. */
export async function scanLibrary(root: string, interrupt: AbortSignal): Promise<Scan> {
  const entries: Entry[] = [];
  const unreadable: string[] = [];
  let withSolution = 0;
  // testcase.ac keeps its problems under testcase/, and has made-up ones elsewhere for its own tests.
  const folders = [isFolder(path.join(root, 'testcase')) ? path.join(root, 'testcase') : root];
  for (const folder of folders) {
    // A signal is only heard between turns of the event loop.
    await turn();
    if (interrupt.aborted) break;
    try {
      const inside = typedEntriesIn(folder).filter(({ name }) => !isStrayFile(name));
      const names = inside.filter((each) => !each.isDirectory()).map(({ name }) => name);
      if (names.some((name) => isSolution(name) || /^metadata\.ya?ml$/i.test(name))) {
        entries.push(entryOf(root, folder, names));
        withSolution += Number(names.some(isSolution));
      }
      for (const each of inside)
        if (each.isDirectory() && each.name !== 'node_modules') folders.push(path.join(folder, each.name));
    } catch (error) {
      if (!(error instanceof UserError) && !codeOf(error)) throw error;
      unreadable.push(messageOf(error).replaceAll(root + path.sep, ''));
    }
  }
  // A link that several problems share is that of their contest, and names none of them.
  for (const sharing of groupBy(entries, ({ link }) => link).values())
    if (new Set(sharing.map(({ number, folder }) => number ?? folder)).size > 1)
      for (const entry of sharing) entry.link = undefined;
  return { entries, withSolution, unreadable };
}
