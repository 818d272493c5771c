// Builds everything that a run needs, and gives each candidate the jobs that it must do first.

import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { MissingToolchain } from '../build/build.js';
import { CompileError } from '../build/language.js';
import { languageOf } from '../build/languages/index.js';
import { RunnerFailure } from '../exec/program.js';
import { OpenFindings } from '../findings/open.js';
import { isLegalFor } from '../findings/reconcile.js';
import { describeDamage, type Reports } from '../findings/store.js';
import type { Role } from '../judge/judges.js';
import { compareInputs } from '../model/case.js';
import type { RunEvent } from '../model/event.js';
import { FaultLog } from '../model/fault.js';
import type { Finding } from '../model/finding.js';
import type { Origin } from '../model/problem.js';
import { blankRecord, type CandidateRecord, REFERENCE, type RunRecord } from '../model/run.js';
import type { Candidate, Variants } from '../problem/candidate.js';
import { problemNameOf } from '../problem/description.js';
import { generatorsHashOf, type ProblemPlan, referenceOf } from '../problem/plan.js';
import { admitHeld } from './jobs.js';
import { allTurns } from './progress.js';
import type { OpenProblem, Session } from './session.js';
import { CandidateState, type ProblemState } from './state.js';
import { warn } from './tally.js';
import type { Tasks } from './worker/tasks.js';

/** What to run of one problem. */
export interface Selection {
  readonly origin: Origin;
  readonly candidates: readonly Candidate[];
  /** Whether the reference searches for itself, besides being checked on the candidates' cases. */
  readonly withReference: boolean;
  /** The user's own input, to be judged in place of a search. */
  readonly input?: { readonly file: string; readonly text: string };
}

export interface RunContext {
  readonly session: Session;
  readonly reports: Reports;
  readonly run: RunRecord;
  /** Whether the candidates are files that were not checked in. */
  readonly loose: boolean;
  emit(event: RunEvent): void;
}

type BuildResult = Variants | CompileError | MissingToolchain;
type Who = Parameters<typeof blankRecord>[0];

/** A resumed candidate goes on where it was, unless it has been edited. What its build said is not carried over. */
function startingRecord(who: Who, { entrants, request }: RunRecord): CandidateRecord {
  const saved = entrants.find((each) =>
    (['problem', 'candidate', 'hash', 'language'] as const).every((key) => each[key] === who[key]),
  );
  return saved
    ? { ...saved, ...who, compileError: undefined, knownCases: 0, unanswered: { ...saved.unanswered, known: 0 } }
    : { ...blankRecord(who), todo: allTurns(request) };
}

function withBuild(record: CandidateRecord, { plain: { program, adaptations } }: Variants): CandidateRecord {
  const adapted = adaptations.map(({ message, line }) => (line ? `line ${line} ${message}` : message)).join('; ');
  const built = { ...record, limit: program.allowance.seconds, adapted: adapted || undefined };
  for (const { code, message, line } of adaptations)
    if (line) warn(built, { code, line, message: `a judge would reject line ${line}: it ${message}` });
  return built;
}

async function buildFaster(
  source: Candidate,
  problem: OpenProblem,
  { request }: RunRecord,
): Promise<Tasks['shrink']['given']['faster']> {
  if (!source.language.faster) return undefined;
  const language = languageOf(source.file, source.language.faster);
  try {
    return {
      title: language.title,
      program: (await problem.build({ ...source, language }, request.timeFactor)).plain.program,
    };
  } catch (error) {
    if (error instanceof CompileError || error instanceof UserError) return undefined;
    throw error;
  }
}

async function candidatesOf(
  open: OpenProblem,
  plan: ProblemPlan,
  builds: readonly BuildResult[],
  selection: Selection,
  context: RunContext,
): Promise<CandidateState[]> {
  const { session, reports, run, loose, emit } = context;
  const { findings: saved, damaged } = reports.readFor(plan.origin);
  for (const damage of damaged) emit({ type: 'notice', message: describeDamage(damage) });
  const generatorsHash = generatorsHashOf(plan);
  const isLegal = ({ record }: Finding): boolean => isLegalFor(record, generatorsHash);
  const corpus = [...new Set(saved.filter(isLegal).map(({ input }) => input))].sort(compareInputs);
  const problem: ProblemState = { plan, faults: new FaultLog(), runnerFailures: [] };

  const stateOf = (role: Role, record: CandidateRecord, source?: Candidate, variants?: Variants): CandidateState => {
    const checked = loose ? { file: source?.file ?? '', origin: plan.origin } : undefined;
    const findings = new OpenFindings(reports, {
      ...record,
      source,
      variants,
      run,
      timeFactor: run.request.timeFactor,
      generatorsHash,
      checked,
    });
    const own = selection.input
      ? []
      : saved.filter(
          ({ record: each }) =>
            each.candidate === record.candidate && each.checked?.file === checked?.file && each.status === 'fails',
        );
    const searches = !selection.input && (role === 'contestant' || selection.withReference);
    const ownInputs = new Set(own.map(({ input }) => input));
    const state = new CandidateState({
      problem,
      role,
      record: searches ? record : { ...record, todo: blankRecord(record).todo },
      request: run.request,
      findings,
      savedInputs: searches ? corpus.filter((input) => !ownInputs.has(input)) : [],
      variants,
      searches,
      keepInput: (name, input) => reports.keepInput(record, name, input),
      buildFaster: source && (() => buildFaster(source, open, run)),
    });
    for (const finding of own) {
      if (isLegal(finding)) state.jobs.push({ kind: 'recheck', finding });
      else findings.putAside(finding);
    }
    if (searches) state.jobs.push({ kind: 'samples' });
    if (selection.input && role === 'contestant') state.jobs.push({ kind: 'input', ...selection.input });
    return state;
  };

  const reference = referenceOf(plan);
  if (reference && ((plan.oracle && plan.reference) || selection.candidates.length === 0)) {
    const who = { problem: plan.name, candidate: reference.name, hash: reference.hash, language: REFERENCE.language };
    problem.reference = stateOf('reference', { ...startingRecord(who, run), ...REFERENCE });
    // A contradicted reference must be found out before it judges anyone.
    problem.reference.heldFailures.push(...present([await session.savedDispute(plan, saved)]));
    admitHeld(problem.reference, emit);
  }
  const contestants = selection.candidates.map((source, at) => {
    const { name: candidate, hash, language, expect } = source;
    const built = builds[at];
    const record = startingRecord({ problem: plan.name, candidate, hash, language: language.id, expect }, run);
    if (built instanceof CompileError) return stateOf('contestant', { ...record, compileError: built.message }, source);
    if (!(built instanceof MissingToolchain)) return stateOf('contestant', withBuild(record, built), source, built);
    run.skipped.push({ problem: plan.name, candidate, reason: built.message });
    return undefined;
  });
  return present([problem.reference, ...contestants]);
}

/** A problem that cannot be made ready goes into the run's errors, and does not keep the others from running. */
export async function prepare(selections: readonly Selection[], context: RunContext): Promise<CandidateState[]> {
  const { session, run, emit } = context;
  let left = selections.reduce((sum, { candidates }) => sum + candidates.length, 0);
  emit({ type: 'building', left });

  const prepareOne = async (selection: Selection): Promise<CandidateState[]> => {
    const problem = await session.open(selection.origin);
    const build = (candidate: Candidate): Promise<BuildResult> =>
      problem
        .build(candidate, run.request.timeFactor)
        .catch((error) =>
          error instanceof CompileError || error instanceof MissingToolchain ? error : Promise.reject(error),
        )
        .finally(() => emit({ type: 'building', left: --left }));
    const [plan, builds] = await Promise.all([problem.plan, Promise.all(selection.candidates.map(build))]);
    return candidatesOf(problem, plan, builds, selection, context);
  };
  const leaveOut = ({ origin, candidates, withReference }: Selection, error: unknown): CandidateState[] => {
    const problem = problemNameOf(origin);
    if (error instanceof MissingToolchain && withReference) {
      // In `fuzz`, a problem whose own programs have no toolchain is skipped like a candidate.
      for (const candidate of candidates.length > 0 ? candidates.map(({ name }) => name) : ['reference'])
        run.skipped.push({ problem, candidate, reason: `for the problem's own programs, ${error.message}` });
      return [];
    }
    if (!(error instanceof UserError || error instanceof RunnerFailure)) throw error;
    run.errors.push({ problem, message: error.message });
    if (selections.length > 1) emit({ type: 'notice', message: `a problem is left out: ${error.message}` });
    return [];
  };
  return (await Promise.all(selections.map((each) => prepareOne(each).catch((error) => leaveOut(each, error))))).flat();
}
