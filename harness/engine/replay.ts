import { existsSync } from 'node:fs';
import path from 'node:path';
import { shareOut } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { namesIn } from '../base/files.js';
import { MissingToolchain } from '../build/build.js';
import { CompileError } from '../build/language.js';
import { RunnerFailure } from '../exec/program.js';
import { attemptFor, hasSameGenerators, reconcile, uncheckedMarks } from '../findings/reconcile.js';
import { recall } from '../findings/remembered.js';
import type { Reports } from '../findings/store.js';
import { dialogueOf } from '../model/dialogue.js';
import { claimsOf, type Finding, type FindingRecord, originOfFinding } from '../model/finding.js';
import { type Origin, originKey, statedOf } from '../model/problem.js';
import type { Replayed } from '../model/result.js';
import { REFERENCE } from '../model/run.js';
import { type Candidate, functionsOfCandidate, readCandidate } from '../problem/candidate.js';
import { generatorsHashOf, isOwnInput, type ProblemPlan, referenceOf } from '../problem/plan.js';
import type { Project } from '../problem/registry.js';
import type { TaskWorker } from './pool.js';
import type { OpenProblem, Session } from './session.js';
import { programsOf } from './state.js';
import { RERUN } from './worker/tasks.js';

export interface ReplaySetup {
  readonly session: Session;
  readonly reports: Reports;
  readonly project: Project;
  /** A program to try in place of each finding's own. */
  readonly replacement?: Candidate;
  readonly timeFactor?: number;
  readonly interrupt: AbortSignal;
}

/** The file that a finding accuses, as it is now. Undefined for the reference. */
export function accusedBy({ record, folder }: Finding, project: Project): Candidate | undefined {
  if (record.language === REFERENCE.language) return undefined;
  const copy = namesIn(folder).find((name) => /^source(\.|$)/.test(name));
  const { checked } = record;
  // A checked file may have been a temporary one, so its finding keeps a copy.
  const places = checked
    ? [checked.file, path.join(folder, copy ?? 'source')]
    : [path.join(project.solversFolder(record.problem), record.candidate)];
  const file = places.find((place) => existsSync(place));
  if (!file) throw new UserError(`its candidate is gone: ${places[0]}`);
  return readCandidate(file, checked ? record.language : undefined);
}

/** What the user has since said of the inputs holds for earlier findings too. Throws `UserError` if that rules one out. */
function withLaterVetoes(record: FindingRecord, reports: Reports): Origin {
  const origin = originOfFinding(record);
  const later = record.checked && recall(reports, record.checked.file)?.origin;
  if (origin.kind === 'classic' && origin.author === 'model' && later && later.oracle !== origin.oracle)
    throw new UserError('a model wrote its judges, and the file has since been checked against others');
  if (origin.kind !== 'classic' || !later || later.oracle !== origin.oracle) return origin;
  const denied = record.assumes?.find(({ rule }) => rule && later.required?.includes(rule));
  if (denied) throw new UserError(`its input is ruled out by --require '${denied.rule}'`);
  const isDoubtful = origin.isGuessed || origin.statement?.reading || record.assumes?.length;
  const { format, isGuessed, statement } = later;
  // A reading's guessed bounds rule nothing out.
  const isKnown = format !== undefined && !statement?.reading?.guessed.length;
  const earlier = origin.statement && { ...origin.statement, reading: undefined, unread: [] };
  const stated = isDoubtful && isKnown && { format, isGuessed, statement: statement ?? earlier };
  return { ...origin, ...stated, validator: later.validator ?? origin.validator };
}

export async function replay(findings: readonly Finding[], setup: ReplaySetup): Promise<Replayed[]> {
  const { session, reports, project, replacement, interrupt } = setup;
  const open = async (origin: Origin): Promise<{ problem: OpenProblem; plan: ProblemPlan }> => {
    const problem = await session.open(origin);
    const plan = await problem.plan;
    const chosen = findings.filter(({ record }) => originKey(originOfFinding(record)) === originKey(origin));
    const dispute = await session.savedDispute(plan, [...reports.readFor(origin).findings, ...chosen]);
    return { problem, plan: { ...plan, isDisputed: dispute !== undefined } };
  };
  const opened = new Map<string, ReturnType<typeof open>>();

  const replayOne = async (
    finding: Finding,
    worker: TaskWorker,
  ): Promise<Omit<Replayed, 'id' | 'problem' | 'candidate'>> => {
    const { record, input } = finding;
    const origin = withLaterVetoes(record, reports);
    const opening = opened.get(originKey(origin)) ?? open(origin);
    opened.set(originKey(origin), opening);
    const { problem, plan } = await opening;
    if (!hasSameGenerators(record, generatorsHashOf(plan)))
      throw new UserError('its generators have changed, and there is no validator to say that the input is legal');
    const source = replacement ?? accusedBy(finding, project);
    if (
      source &&
      origin.kind === 'classic' &&
      !plan.signature &&
      !plan.interactor &&
      functionsOfCandidate(source).length > 0
    )
      throw new UserError(`${source.name} is a function, and the finding is of a program that reads its input`);
    const order = { timeFactor: setup.timeFactor ?? record.timeFactor, include: record.include };
    const built = source && (await problem.build(source, order));
    const copies = record.judgedBy === 'itself' ? await built?.buildCopies?.() : undefined;
    const programs = built && programsOf({ ...(await built.all), copies });
    const candidate = { programs, strict: record.sanitized };
    const { result } = await worker.run(RERUN, plan, { candidate, input, ...attemptFor(record) });
    const fate = reconcile(record, result, (source ?? referenceOf(plan))?.hash ?? '');
    const expect = replacement ? undefined : source?.expect;
    if (fate.kind === 'undecided')
      throw new UserError(
        fate.reason + (plan.isDisputed && 'why' in result ? ' while the oracle contradicts the reference' : ''),
      );
    if (fate.kind === 'fixed') return { status: 'fixed', expect, unexpected: expect === record.verdict };
    const { verdict, detail, expected, actual, turns } = fate.failure;
    const warnings = generatorsHashOf(plan) !== undefined ? uncheckedMarks(record) : [];
    return {
      status: 'fails',
      verdict,
      detail,
      call: record.call,
      input,
      expected,
      actual,
      dialogue: turns && dialogueOf(turns),
      legality: record.legality,
      // An input that was handed in, or kept as a sample, is not measured against the samples again.
      assumes: claimsOf(record.assumes?.length === 0 || isOwnInput(plan, input) ? record : fate.failure),
      unread: statedOf(origin)?.unread,
      warnings,
      expect,
      unexpected: verdict !== expect,
    };
  };

  const replayOrSkip = async (finding: Finding, worker: TaskWorker): Promise<Replayed> => {
    const { id, problem, candidate } = finding.record;
    const replayed = await replayOne(finding, worker).catch((error) => {
      // Status 0 would say that the replacement fixes them.
      if (replacement && error instanceof MissingToolchain) throw error;
      const isCompileError = error instanceof CompileError;
      if (!isCompileError && !(error instanceof UserError) && !(error instanceof RunnerFailure)) throw error;
      const reason = isCompileError ? `it does not compile:\n${error.message}` : error.message;
      return { status: 'skipped' as const, reason, unexpected: isCompileError && replacement !== undefined };
    });
    return { id, problem, candidate, ...replayed };
  };
  interrupt.addEventListener('abort', () => void session.close());
  return shareOut(session.workers, findings, replayOrSkip, interrupt);
}
