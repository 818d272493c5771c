// Finds the library's problem for a file that is checked with no judge of the user's.

import path from 'node:path';
import { present } from '../base/collections.js';
import { messageOf, UserError } from '../base/errors.js';
import { isFolder } from '../base/files.js';
import { oneLine } from '../base/text.js';
import type { FileCheck } from '../check/problem.js';
import { RunnerFailure } from '../exec/program.js';
import { recall } from '../findings/remembered.js';
import type { Reports } from '../findings/store.js';
import type { FolderOrigin } from '../model/problem.js';
import { functionsOfCandidate } from '../problem/candidate.js';
import type { ClassicFlags } from '../problem/classic-origin.js';
import { cluesOf } from './clues.js';
import { confirm } from './confirm.js';
import { type Match, matchesOf } from './match.js';
import { type Entry, readEntries, readLibraries } from './store.js';

/** Each problem that is tried has to be built, so where more than this many match, the user is asked at once. */
const MOST_TRIED = 4;
const MOST_LISTED = 12;

const SIGNS: Record<Match['sign'], string> = {
  link: 'the link in the statement',
  'number and title': 'its number and title',
  'number and judge': 'its number and the judge’s name in the path',
  number: 'its number',
  samples: 'its samples',
};

export interface Lookup extends FileCheck {
  /** The command that checks the file against a problem folder. */
  commandFor(folder: string): string;
}

export interface Found {
  readonly origin: FolderOrigin;
  readonly problem: {
    readonly number: string | null;
    readonly title: string | null;
    readonly folder: string;
    readonly sign: Match['sign'];
    /** The name of the file that judges. */
    readonly solution: string | null;
  };
}

const nameOf = ({ number, title, folder }: Entry): string =>
  oneLine(present([number, title]).join(' ') || path.basename(folder));

/** Whether the command and what is remembered leave the choice of a judge to the library. */
export function isLeftToLibrary(file: string, flags: ClassicFlags, reports: Reports): boolean {
  const { oracles, generator, format, rules } = flags;
  if ((oracles ?? generator ?? format ?? rules.interactor ?? rules.function) !== undefined) return false;
  const remembered = recall(reports, file)?.origin;
  return (remembered?.oracle ?? remembered?.interactor) === undefined;
}

/** Where two libraries have one problem, the one that was added last gives it. */
function allEntries(notice: (message: string) => void): Entry[] {
  const links = new Set<string | undefined>();
  return readLibraries(notice).flatMap((library) => {
    try {
      if (!isFolder(library.folder)) throw new UserError(`its folder ${library.folder} is gone`);
      const entries = readEntries(library).filter(({ link }) => link === undefined || !links.has(link));
      for (const { link } of entries) links.add(link);
      return entries;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      notice(`a library is passed over: ${error.message}`);
      return [];
    }
  });
}

function severalFit({ candidate, commandFor }: Lookup, matches: readonly Match[]): UserError {
  const listed = matches.slice(0, MOST_LISTED).map(({ entry }) => `  ${nameOf(entry)}: ${commandFor(entry.folder)}`);
  return new UserError(
    [
      `${matches.length} problems of the library fit ${candidate.name}. Say which it is:`,
      ...listed,
      ...(matches.length > MOST_LISTED ? [`  and ${matches.length - MOST_LISTED} more`] : []),
      'If it is none of them, give --oracle or --format.',
    ].join('\n'),
  );
}

/** Undefined if the library has no problem for the file. Throws `UserError` where several fit. */
export async function lookUp(check: Lookup): Promise<Found | undefined> {
  const { candidate, flags, reports, notice, say } = check;
  if (!isLeftToLibrary(candidate.file, flags, reports)) return undefined;
  const entries = allEntries(notice);
  if (entries.length === 0 || functionsOfCandidate(candidate).length > 0) return undefined;
  const clues = await cluesOf(candidate.file, flags, reports);
  const passedOver = new Map<Entry, string>();
  for (const group of matchesOf(entries, clues)) {
    const matches = group.filter(({ entry }) => !passedOver.has(entry));
    const twins = matches.filter(({ hasSamples }) => hasSamples);
    if (twins.length > 1 || matches.length > MOST_TRIED) throw severalFit(check, matches);
    const fitting: { match: Match; origin: FolderOrigin; support?: string }[] = [];
    for (const match of matches) {
      const origin: FolderOrigin = {
        kind: 'folder',
        folder: match.entry.folder,
        include: [...flags.include],
        ...flags.rules,
        author: 'library',
        ownSamples: clues.samples,
      };
      try {
        fitting.push({ match, origin, support: await confirm(await check.session(), match, origin, candidate) });
      } catch (error) {
        if (!(error instanceof UserError || error instanceof RunnerFailure)) throw error;
        passedOver.set(
          match.entry,
          messageOf(error).replaceAll(match.entry.folder, match.entry.number ?? 'its folder'),
        );
      }
    }
    // A problem that has the very samples may be the user's, though it cannot be judged.
    const possible = [...new Set([...fitting.map(({ match }) => match), ...twins])];
    if (possible.length > 1) throw severalFit(check, possible);
    if (fitting.length === 0) continue;
    const [{ match, origin, support }] = fitting;
    const { oracle } = await (await (await check.session()).open(origin)).firstPlan;
    say(
      `Problem ${nameOf(match.entry)}, found in the library by ${SIGNS[match.sign]}${support ? `; ${support}` : ''}.`,
    );
    say(`Judged by the library’s ${oneLine(oracle?.name ?? 'interactor')}, in ${oneLine(origin.folder)}`);
    if (flags.required) notice('--require does not apply to a library’s problem. --format passes over the library.');
    const { number = null, title = null, folder } = match.entry;
    return { origin, problem: { number, title, folder, sign: match.sign, solution: oracle?.name ?? null } };
  }
  for (const [entry, why] of passedOver)
    notice(`the library’s ${nameOf(entry)} is passed over: ${oneLine(why.split('\n')[0].replace(/:$/, ''))}`);
  return undefined;
}
