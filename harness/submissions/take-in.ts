// What `add` does before it searches: from a file, a folder or a zip to checked-in candidates.

import { existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { groupBy } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { entryAt, namesIn, slashed } from '../base/files.js';
import { counted, oneLine, runOn } from '../base/text.js';
import { companionsOf, TooManyCompanions } from '../build/companions.js';
import { languageOf, withoutTxt } from '../build/languages/index.js';
import { discard } from '../bundle.js';
import type { Verdict } from '../model/verdict.js';
import { type Candidate, readCandidate } from '../problem/candidate.js';
import { isCandidateName, readSidecar, requireAllowedName } from '../problem/registry.js';
import { finishSwapsIn } from '../problem/swap.js';
import { requireEncoding } from '../problem/zip/encoding.js';
import { sortClass } from './by-person.js';
import { checkIn, digestToWrite, REPLACED_FOLDER, retire } from './check-in.js';
import { type Listing, listingOf, type PassedOver } from './listing.js';
import { type NotRun, readNotRun, removeNotRun } from './not-run.js';
import { type Naming, type Place, placementsOf } from './places.js';
import { amendReceipt, readReceipt } from './receipt.js';
import { updateRows } from './rows.js';
import type { Expected } from './submissions.js';

export interface Intake extends Naming, Expected {
  /** The problem's folder of solvers. */
  readonly folder: string;
  readonly expect?: Verdict;
  /** That of --encoding. */
  readonly encoding?: string;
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

export interface TakenClass {
  readonly taken: readonly Taken[];
  readonly passedOver: readonly PassedOver[];
  readonly notRun: readonly NotRun[];
  /** The names of the candidates that their people no longer hand in. */
  readonly retired: readonly string[];
  /** The people of earlier downloads who are not in this one. What they handed in is kept. */
  readonly missing: readonly string[];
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
  requireAllowedName(named, 'Give another with --name.');
  finishSwapsIn(folder);
  const file = path.join(folder, named);
  if (entryAt(file)?.isDirectory()) throw new UserError(`${file} is a folder. Give another --name.`);
  if (entryAt(file) && !force)
    throw new UserError(`${file} already exists, so nothing was added. Give another --name, or --force to replace it.`);
  return file;
}

/**
 * A file that replaces a submission, or that has the name of a person's row, is taken for that person's, so its sidecar
 * does not count.
 */
export function takeInOne(candidate: Candidate, file: string, intake: Intake): Candidate {
  const row = readNotRun(intake.folder).find(({ name }) => name === path.parse(file).name);
  const replaced = entryAt(file) && readReceipt(file)?.handedIn;
  const origin = replaced ?? row?.handedIn;
  if (!origin) return checkIn(withLibraries(candidate, intake), file, { expect: intake.expect ?? candidate.expect });
  const language = languageOf(candidate.file, intake.language);
  const submission = withLibraries(
    { ...candidate, language, companions: companionsOf(candidate.file, language) },
    intake,
  );
  const handedIn = replaced ?? { ...origin, digest: digestToWrite(submission, file) };
  const taken = checkIn(submission, file, { expect: intake.expect, handedIn });
  if (row) removeNotRun(intake.folder, row.name);
  return taken;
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
  if (holds === 'edited' || (isAsDeclared && readReceipt(file))) {
    amendReceipt(file, note);
    return { candidate: there, status: 'unchanged' };
  }
  const candidate = checkIn(language ? incoming : { ...incoming, language: there.language }, file, {
    expect: expect ?? there.expect,
    example: readSidecar(file).example,
    handedIn: note,
  });
  return { candidate, status: isAsDeclared ? 'unchanged' : 'replaced' };
}

/** --encoding is remembered for a zip, so that adding the zip again gives the same names. */
const encodingGivenFor = (source: string, folder: string): string | undefined =>
  namesIn(folder)
    .filter(isCandidateName)
    .map((name) => readReceipt(path.join(folder, name))?.handedIn)
    .find((note) => note?.source === source && note.encoding)?.encoding;

/** Says which encoding was chosen for the zips that state none. */
async function listClass(source: string, scratch: string, { encoding, notice }: Intake): Promise<Listing> {
  if (encoding !== undefined) requireEncoding(encoding);
  const choices: { zip: string; chosen: string }[] = [];
  const listing = await listingOf(source, scratch, {
    encoding,
    onChoice: (zip, chosen) => choices.push({ zip, chosen }),
  });
  for (const [chosen, [{ zip }, ...more]] of groupBy(choices, (each) => each.chosen)) {
    const which = `${path.basename(zip)}${more.length > 0 ? ` and ${counted(more.length, 'other zip')}` : ''}`;
    notice(
      oneLine(
        `no encoding is stated for the names in ${which}, so they were read as ${chosen}. If they look wrong, add again with --encoding NAME.`,
      ),
    );
  }
  return listing;
}

/** Who handed in the candidates and the rows that are not among these names. */
function peopleBesides(names: ReadonlySet<string>, { folder, name: prefix }: Intake): string[] {
  const candidates = namesIn(folder)
    .filter(isCandidateName)
    .map((name) => ({ name, handedIn: readReceipt(path.join(folder, name))?.handedIn }));
  const people = [...candidates, ...readNotRun(folder)].flatMap(({ name, handedIn }) =>
    handedIn && handedIn.prefix === prefix && !names.has(name) ? [handedIn.person?.student ?? name] : [],
  );
  return [...new Set(people)];
}

/** `onTaken` hears of each submission as soon as it is checked in. */
export async function takeInClass(
  source: string,
  intake: Intake,
  onTaken: (taken: Taken) => void,
): Promise<TakenClass> {
  const { folder, name: prefix } = intake;
  const scratch = mkdtempSync(path.join(tmpdir(), 'banrye-add-'));
  try {
    finishSwapsIn(folder);
    const here = slashed(path.relative(folder, existsSync(source) ? realpathSync(source) : source));
    const encoding = intake.encoding ?? encodingGivenFor(here, folder);
    const { handIns, passedOver } = sortClass(
      await listClass(source, scratch, { ...intake, encoding }),
      scratch,
      intake,
    );
    const incoming = handIns.map((handIn) => ({
      ...handIn,
      submissions: handIn.submissions.map((each) => ({
        ...each,
        candidate: withLibraries(each.candidate, intake, each.isOwn),
      })),
    }));
    const download = { source: here, prefix, encoding };
    const placements = placementsOf(incoming, download, folder, intake);
    const taken = placements.flatMap(({ handIn, places }) =>
      handIn.submissions.map(({ candidate, files }, at) => {
        const each = { ...takeIn(candidate, places[at], intake), files, place: places[at] };
        onTaken(each);
        return each;
      }),
    );
    const notRun = updateRows(placements, download, folder);
    const outdated = placements.flatMap((each) => each.outdated);
    for (const file of outdated) retire(file);
    for (const { handIn, stays } of placements)
      if (stays && handIn.person)
        intake.notice(
          oneLine(
            `nothing of ${handIn.person.student} can be run this time, so ${path.basename(stays)} stays as it is`,
          ),
        );
    if (taken.length === 0)
      throw new UserError(
        [
          `${source} holds no program that banrye can run`,
          ...passedOver.map(passedOverLine),
          ...notRun.map(({ name }) => oneLine(`${name} has a row that says so`)),
          ...outdated.map((file) => retiredLine(path.basename(file))),
        ].join('\n'),
      );
    const present = new Set([
      ...taken.map(({ place }) => path.basename(place.file)),
      ...placements.map(({ stays = '' }) => path.basename(stays)),
      ...notRun.map(({ name }) => name),
    ]);
    const missing = peopleBesides(present, intake);
    return { taken, passedOver, notRun, retired: outdated.map((file) => path.basename(file)), missing };
  } finally {
    discard(scratch);
  }
}

export const retiredLine = (name: string): string =>
  oneLine(`Moved ${name} to ${REPLACED_FOLDER}/, since its student has no program of that name now`);

export const passedOverLine = ({ file, reason }: PassedOver): string =>
  oneLine(`Passed over ${file}: ${runOn(reason)}`);

const MOST_MISSING_NAMED = 10;

export function missingLine(people: readonly string[]): string {
  const rest = people.length - MOST_MISSING_NAMED;
  const named = `${people.slice(0, MOST_MISSING_NAMED).join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`;
  return oneLine(`Kept from an earlier download, and missing from this one: ${named}.`);
}
