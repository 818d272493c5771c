// From a confirmed failure to the files of a finding.

import path from 'node:path';
import type { Build } from '../build/build.js';
import { keptFiles, keptFolderOf } from '../build/companions.js';
import { snippetOf } from '../build/drivers/index.js';
import { platformNotes } from '../build/platform.js';
import { decodeText } from '../build/source.js';
import { system } from '../exec/system/index.js';
import type { Standalone } from '../exec/system/shell.js';
import { withQuotedLine } from '../explain/hot-line.js';
import { dialogueOf } from '../model/dialogue.js';
import type { Explanation } from '../model/explanation.js';
import type { Legality } from '../model/finding.js';
import { type Finding, type FindingRecord, findingId, LATEST_VERSION, versionFor } from '../model/finding.js';
import { withoutOwnSamples } from '../model/problem.js';
import type { CandidateRecord, RunRecord } from '../model/run.js';
import type { Signature } from '../model/signature.js';
import { callOf } from '../model/values.js';
import type { ConfirmedFailure } from '../model/verdict.js';
import type { Candidate, Variants } from '../problem/candidate.js';
import type { InteractorPlan } from '../problem/plan.js';
import { repeatingDialogue } from './dialogue-files.js';

/** Whose failure it is, and in which run. */
export interface Accused
  extends Pick<CandidateRecord, 'problem' | 'candidate' | 'hash' | 'language' | 'expect' | 'adapted'> {
  /** The reference has neither. */
  readonly source?: Candidate;
  readonly variants?: Variants;
  readonly run: Pick<RunRecord, 'id' | 'seed'>;
  readonly timeFactor: number;
  readonly generatorsHash?: string;
  readonly interactor?: InteractorPlan;
  readonly signature?: Signature;
  legalityOf(input: string): Legality;
  /** Whether the user handed this input in, and so vouches for it. */
  isGiven(input: string): boolean;
  readonly include?: readonly string[];
  /** For a file that was not checked in. */
  readonly checked?: FindingRecord['checked'];
}

/** A failure, as far as it has been shrunk and explained. */
export interface Shrunk {
  readonly failure: ConfirmedFailure;
  readonly finished: boolean;
  readonly explanation: Explanation;
}

/** A finding that has yet to be stored. */
export interface Draft {
  readonly failure: ConfirmedFailure;
  readonly record: FindingRecord;
  /** Further files for its folder, by name. */
  readonly sources: Readonly<Record<string, string | Buffer>>;
}

export const findingOf = ({ record, failure: { input, expected, actual } }: Draft, folder: string): Finding => ({
  record,
  folder,
  input,
  expected,
  actual,
});

/** A checked-in file is reached by a relative path. Any other source is copied, so the finding stands alone. */
function sourcesOf(
  { source, checked, problem, candidate }: Accused,
  build: Build | undefined,
  reportsRoot: string,
): { run?: Standalone; sources: Draft['sources'] } {
  if (!source || !build) return { sources: {} };
  const { compiled } = build;
  const extension = path.extname(compiled.file);
  const inProject = path.join('solvers', problem, candidate);
  const isBeside = !checked && source.file === path.join(reportsRoot, '..', inProject);
  const isAdapted = !source.bytes.equals(Buffer.from(compiled.text));
  const sources = {
    ...(!isBeside && { [`source${extension}`]: source.bytes }),
    ...Object.fromEntries(keptFiles(`source${extension}`, source.companions)),
    ...(isAdapted && { [`adapted${extension}`]: compiled.text }),
  };
  const file = isAdapted
    ? `adapted${extension}`
    : isBeside
      ? path.join('../../../..', inProject)
      : `source${extension}`;
  const companions = { from: keptFolderOf(`source${extension}`), to: compiled.companionsAt ?? '.', isFolder: true };
  const copies = [...(source.companions.files.size > 0 ? [companions] : []), { from: file, to: compiled.file }];
  return { sources, run: { copies, line: compiled.shell } };
}

function repeatingCall({ signature, source }: Accused, input: string): Pick<FindingRecord, 'call' | 'snippet'> {
  if (!signature) return {};
  const snippet = source && snippetOf(decodeText(source.bytes).text, source.language, signature, input);
  return { call: callOf(signature.name, input), snippet };
}

export const assumesOf = (accused: Accused, { assumes, input }: ConfirmedFailure): FindingRecord['assumes'] =>
  assumes && (accused.isGiven(input) ? [] : [...assumes]);

/** `firstRun` is the run that first found a failure of this kind. */
export function draftOf(
  accused: Accused,
  { failure, finished, explanation }: Shrunk,
  firstRun: string,
  reportsRoot: string,
): Draft {
  const { problem, candidate, variants } = accused;
  const { verdict } = failure;
  const build = failure.sanitized
    ? variants?.sanitized
    : failure.itself?.check === 'filled'
      ? variants?.copies?.filled
      : variants?.plain;
  const { run, sources } = sourcesOf(accused, build, reportsRoot);
  const hotLine = verdict === 'TLE' && explanation.cause;
  // A finding that is saved again has these notes already.
  const ofPlatform = platformNotes({ language: accused.language, verdict, source: build?.source ?? '' });
  const notes = [...explanation.notes, ...ofPlatform.filter((note) => !explanation.notes.includes(note))];
  const { turns } = failure;
  const { command, files } = turns
    ? repeatingDialogue(run, turns, accused.interactor)
    : { ...(run && system.shell.repeat(run, 'case.in')) };
  const record: FindingRecord = {
    version: failure.itself ? LATEST_VERSION : versionFor(accused.checked?.origin),
    id: findingId(problem, candidate, verdict, failure.input),
    problem,
    candidate,
    verdict,
    status: 'fails',
    expected: verdict === accused.expect,
    shrinking: finished ? 'finished' : 'unfinished',
    judgedBy: failure.judgedBy,
    selfCheck: failure.itself?.check,
    legality: accused.legalityOf(failure.input),
    assumes: assumesOf(accused, failure),
    seed: accused.run.seed,
    case: failure.index,
    run: firstRun,
    updatedAt: new Date().toISOString(),
    candidateHash: accused.hash,
    language: accused.language,
    compiler: build?.toolchain.version ?? '',
    flags: [...(build?.compiled.flags ?? [])],
    timeFactor: accused.timeFactor,
    detail: failure.detail,
    place: failure.place,
    line: failure.line,
    module: failure.module,
    firstDifference: verdict === 'WA' ? (failure.firstDifference ?? null) : undefined,
    stderr: failure.stderr,
    ...repeatingCall(accused, failure.input),
    dialogue: turns && dialogueOf(turns),
    flaky: failure.flaky === true,
    sanitized: failure.sanitized === true,
    tags: [...failure.tags],
    explanation: { ...explanation, notes, ...(hotLine && { cause: withQuotedLine(hotLine, build?.source ?? '') }) },
    generatorsHash: accused.generatorsHash,
    adapted: accused.adapted,
    include: accused.include?.length ? [...accused.include] : undefined,
    checked: accused.checked && { ...accused.checked, origin: withoutOwnSamples(accused.checked.origin) },
    command,
  };
  return { failure, record, sources: { ...sources, ...files } };
}
