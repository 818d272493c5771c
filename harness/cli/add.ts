import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFolder } from '../base/files.js';
import { counted, oneLine } from '../base/text.js';
import { companionsOf, TooManyCompanions } from '../build/companions.js';
import { withoutTxt } from '../build/languages/index.js';
import type { Selection } from '../engine/enter.js';
import { newRun } from '../engine/run.js';
import { writeRun } from '../findings/runs.js';
import { groupsOf } from '../grouping/groups.js';
import { POLICIES } from '../model/policy.js';
import { isReference } from '../model/result.js';
import type { RunRecord } from '../model/run.js';
import type { Verdict } from '../model/verdict.js';
import type { Candidate } from '../problem/candidate.js';
import { readCandidate } from '../problem/candidate.js';
import { isCandidateName } from '../problem/registry.js';
import { checkIn, isCheckedIn, keepReplaced, REPLACED_FOLDER } from '../submissions/check-in.js';
import type { PassedOver } from '../submissions/listing.js';
import { isZip, listingOf } from '../submissions/listing.js';
import type { Submission } from '../submissions/submissions.js';
import { submissionsOf } from '../submissions/submissions.js';
import { CHECK_SECONDS } from './check.js';
import type { CommandResult, Invocation } from './invocation.js';
import type { SearchOptions } from './options.js';
import { randomSeed, requestOf } from './options.js';
import { resultOfOne, resultWithPage, search } from './search.js';

export interface AddOptions extends SearchOptions {
  name?: string;
  language?: string;
  command?: string;
  expect?: Verdict;
  force?: boolean;
}

function fromFile(file: string, options: AddOptions): Candidate {
  const candidate = readCandidate(file, options.language);
  const own = withoutTxt(candidate.name);
  const { name = own } = options;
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
  return { ...candidate, name: named };
}

/** What it takes from the folders of --include is kept too, so that `fuzz` needs no flag. */
function withLibraries({ include, progress }: Invocation, candidate: Candidate): Candidate {
  const { file, language, companions } = candidate;
  try {
    const parts = companions.linked?.map((name) => path.join(path.dirname(file), name));
    return { ...candidate, companions: companionsOf(file, language, include, parts) };
  } catch (error) {
    if (!(error instanceof TooManyCompanions)) throw error;
    progress.notice(`${error.message}, so its libraries are not kept. Give --include to later commands too.`);
    return candidate;
  }
}

async function addOne(
  invocation: Invocation,
  problem: string,
  source: string,
  options: AddOptions,
): Promise<CommandResult> {
  const { project, terminal } = invocation;
  const incoming = fromFile(source, { ...options, language: invocation.languageOf(source, options) });
  const place = path.join(project.solversFolder(problem), incoming.name);
  if (existsSync(place) && !options.force)
    throw new UserError(
      `${terminal.path(place)} already exists, so nothing was added. Give another --name, or --force to replace it.`,
    );
  const candidate = checkIn(withLibraries(invocation, incoming), place, options.expect);
  invocation.say(`Added ${terminal.path(place)}`);
  const run = newRun(options.seed ?? randomSeed(), requestOf(options, CHECK_SECONDS));
  const selection: Selection = {
    origin: { kind: 'registered', name: problem },
    candidates: [candidate],
  };
  return resultOfOne(invocation, await search(invocation, options, [selection], { run, policy: POLICIES.add }));
}

interface Taken {
  readonly candidate: Candidate;
  readonly files: readonly string[];
  readonly status: 'added' | 'replaced' | 'unchanged';
}

function takeIn(
  invocation: Invocation,
  problem: string,
  source: string,
  options: AddOptions,
): { taken: Taken[]; passedOver: PassedOver[] } {
  const { project, terminal } = invocation;
  const take = ({ candidate: found, files }: Submission): Taken => {
    const incoming = withLibraries(invocation, found);
    const place = path.join(project.solversFolder(problem), incoming.name);
    const isSame = isCheckedIn(incoming, place);
    const there = isSame && !options.force ? readCandidate(place) : undefined;
    const isAsDeclared =
      (options.expect ?? there?.expect) === there?.expect &&
      (!options.language || there?.language === incoming.language);
    if (there && isAsDeclared) return { candidate: there, files, status: 'unchanged' };
    const status = existsSync(place) ? 'replaced' : 'added';
    if (status === 'replaced' && !isSame) keepReplaced(place);
    const candidate = checkIn(incoming, place, options.expect);
    const more = [
      files.length > 1 && `with ${files.slice(1).join(', ')}`,
      status === 'replaced' && !isSame && `the last version is in ${REPLACED_FOLDER}/`,
    ].filter(Boolean);
    invocation.say(
      `${status === 'added' ? 'Added' : 'Replaced'} ${terminal.path(place)}${oneLine(more.map((each) => `; ${each}`).join(''))}`,
    );
    return { candidate, files, status };
  };
  const scratch = mkdtempSync(path.join(tmpdir(), 'banrye-add-'));
  try {
    const { submissions, passedOver } = submissionsOf(listingOf(source, scratch), options);
    const reasons = passedOver.map(({ file, reason }) => oneLine(`Passed over ${file}: ${reason}`));
    if (submissions.length === 0)
      throw new UserError([`${source} holds no file in a language that banrye runs`, ...reasons].join('\n'));
    const taken = submissions.map(take);
    for (const line of reasons) invocation.say(line);
    return { taken, passedOver };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The run is saved as that of `fuzz` is, so a class can be reported on at once. */
async function addClass(
  invocation: Invocation,
  problem: string,
  source: string,
  options: AddOptions,
): Promise<CommandResult> {
  if (options.command !== undefined) throw new UserError('--command is for one file, and not for a folder');
  const { taken, passedOver } = takeIn(invocation, problem, source, options);
  const candidates = taken.map(({ candidate }) => candidate);
  const changed = new Set(taken.filter(({ status }) => status !== 'unchanged').map(({ candidate }) => candidate.name));
  const seconds = Math.max(CHECK_SECONDS, (2 * candidates.length) / options.jobs);
  const run = newRun(
    options.seed ?? randomSeed(),
    requestOf(options, seconds, { problems: [problem], candidates: candidates.map(({ name }) => name) }),
  );
  const selection: Selection = {
    origin: { kind: 'registered', name: problem },
    candidates,
    changed: changed.size < candidates.length ? changed : undefined,
  };
  const save = (state: RunRecord): void => writeRun(invocation.reports, state);
  const ran = await search(invocation, options, [selection], {
    run,
    policy: POLICIES.add,
    groupsOf,
    save,
  });
  const results = ran.results.filter((result) => !isReference(result) || result.unexpected);
  return resultWithPage(
    invocation,
    { ...ran, results },
    {
      json: {
        taken: taken.map(({ candidate, files, status }) => ({ candidate: candidate.name, files, status })),
        passedOver,
      },
      lines: [
        `${counted(taken.length, 'submission')}, ${changed.size} of them new or changed. ${counted(passedOver.length, 'file')} passed over.`,
      ],
    },
  );
}

export async function add(
  invocation: Invocation,
  problem: string,
  given: string,
  options: AddOptions,
): Promise<CommandResult> {
  invocation.project.filesOf(problem);
  const source = invocation.resolve(given);
  return (isFolder(source) || isZip(source) ? addClass : addOne)(invocation, problem, source, options);
}
