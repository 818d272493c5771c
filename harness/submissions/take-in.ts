// What `add` does before it searches: from a file, a folder or a zip to checked-in candidates.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { entryAt } from '../base/files.js';
import { oneLine } from '../base/text.js';
import { companionsOf, TooManyCompanions } from '../build/companions.js';
import { languageOf, withoutTxt } from '../build/languages/index.js';
import type { Verdict } from '../model/verdict.js';
import { type Candidate, readCandidate } from '../problem/candidate.js';
import { isCandidateName, readSidecar } from '../problem/registry.js';
import { finishSwapsIn } from '../problem/swap.js';
import { checkIn } from './check-in.js';
import { listingOf, type PassedOver } from './listing.js';
import { type Naming, type Place, placesOf } from './places.js';
import { readReceipt } from './receipt.js';
import { type Expected, submissionsOf } from './submissions.js';

export interface Intake extends Naming, Expected {
  /** The problem's folder of solvers. */
  readonly folder: string;
  readonly expect?: Verdict;
  /** The folders of --include. */
  readonly libraries: readonly string[];
  notice(message: string): void;
}

export interface Taken {
  readonly candidate: Candidate;
  readonly files: readonly string[];
  readonly status: 'added' | 'replaced' | 'unchanged';
  readonly place: Place;
}

/** What a candidate takes from the libraries is kept too, so that `fuzz` needs no --include. */
function withLibraries(
  candidate: Candidate,
  { libraries, notice }: Intake,
  isOwn?: (file: string) => boolean,
): Candidate {
  const { file, language, companions } = candidate;
  if (libraries.length === 0) return candidate;
  try {
    const parts = companions.linked?.map((name) => path.join(path.dirname(file), name));
    return { ...candidate, companions: companionsOf(file, language, libraries, parts, isOwn) };
  } catch (error) {
    if (!(error instanceof TooManyCompanions)) throw error;
    notice(`${error.message}, so its libraries are not kept. Give --include to later commands too.`);
    return candidate;
  }
}

/** Where one file is to be checked in. Throws `UserError` for a bad name, or for a taken one without --force. */
export function placeOfOne(candidate: Candidate, { folder, name: given, force }: Intake): string {
  const own = withoutTxt(candidate.name);
  const name = given ?? own;
  const hasExtension = name === own || path.extname(name).toLowerCase() === path.extname(own).toLowerCase();
  const named = (hasExtension ? name : name + path.extname(own)).replace(
    /\.txt$/i,
    candidate.language.extensions[0] ?? '.py',
  );
  if (name === '' || /[/\\\0]/.test(named) || !isCandidateName(named)) {
    throw new UserError(
      `${named} cannot name a candidate: it must be a plain name that is not "reference" and does not start with _ or a dot. Give another with --name.`,
    );
  }
  finishSwapsIn(folder);
  const file = path.join(folder, named);
  if (entryAt(file)?.isDirectory()) throw new UserError(`${file} is a folder. Give another --name.`);
  if (entryAt(file) && !force)
    throw new UserError(`${file} already exists, so nothing was added. Give another --name, or --force to replace it.`);
  return file;
}

/** A file that replaces a submission is taken for the same person's new version, so its sidecar does not count. */
export function takeInOne(candidate: Candidate, file: string, intake: Intake): Candidate {
  const handedIn = entryAt(file) && readReceipt(file)?.handedIn;
  if (!handedIn) return checkIn(withLibraries(candidate, intake), file, { expect: intake.expect ?? candidate.expect });
  const language = languageOf(candidate.file, intake.language);
  const submission = { ...candidate, language, companions: companionsOf(candidate.file, language) };
  return checkIn(withLibraries(submission, intake), file, { expect: intake.expect, handedIn });
}

function takeIn(incoming: Candidate, place: Place, { expect, language }: Intake): Pick<Taken, 'candidate' | 'status'> {
  const { file, holds, note } = place;
  if (holds === 'nothing' || holds === 'an earlier version')
    return {
      candidate: checkIn(incoming, file, { expect, handedIn: note }),
      status: holds === 'nothing' ? 'added' : 'replaced',
    };
  const there = readCandidate(file);
  const isAsDeclared = (expect ?? there.expect) === there.expect && (!language || there.language === incoming.language);
  if (holds === 'edited' || (isAsDeclared && readReceipt(file)?.handedIn?.source === note.source))
    return { candidate: there, status: 'unchanged' };
  const candidate = checkIn(language ? incoming : { ...incoming, language: there.language }, file, {
    expect: expect ?? there.expect,
    example: readSidecar(file).example,
    handedIn: note,
  });
  return { candidate, status: isAsDeclared ? 'unchanged' : 'replaced' };
}

/** `onTaken` hears of each submission as soon as it is checked in. */
export async function takeInClass(
  source: string,
  intake: Intake,
  onTaken: (taken: Taken) => void,
): Promise<{ taken: Taken[]; passedOver: PassedOver[] }> {
  const scratch = mkdtempSync(path.join(tmpdir(), 'banrye-add-'));
  try {
    const { submissions, passedOver } = submissionsOf(await listingOf(source, scratch), intake);
    if (submissions.length === 0)
      throw new UserError(
        [`${source} holds no program that banrye can run`, ...passedOver.map(passedOverLine)].join('\n'),
      );
    finishSwapsIn(intake.folder);
    const incoming = submissions.map(({ candidate, isOwn }) => withLibraries(candidate, intake, isOwn));
    const taken = placesOf(incoming, source, intake.folder, intake).map((place, at) => {
      const each = { ...takeIn(incoming[at], place, intake), files: submissions[at].files, place };
      onTaken(each);
      return each;
    });
    return { taken, passedOver };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export const passedOverLine = ({ file, reason }: PassedOver): string => oneLine(`Passed over ${file}: ${reason}`);
