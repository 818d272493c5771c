// Makes the state of a problem's candidates, each with the jobs that it must do first.

import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { MissingToolchain } from '../build/build.js';
import { CompileError } from '../build/language.js';
import { languageOf } from '../build/languages/index.js';
import { OpenFindings } from '../findings/open.js';
import { isLegalFor } from '../findings/reconcile.js';
import { describeDamage, type Reports } from '../findings/store.js';
import { sameTokens } from '../judge/checker.js';
import type { Role } from '../judge/judges.js';
import { compareInputs } from '../model/case.js';
import type { RunEvent } from '../model/event.js';
import { FaultLog } from '../model/fault.js';
import type { Finding } from '../model/finding.js';
import type { Policy } from '../model/policy.js';
import type { Origin } from '../model/problem.js';
import { blankRecord, type CandidateRecord, REFERENCE, type RunRecord } from '../model/run.js';
import { isRejection } from '../model/warning.js';
import type { Candidate, EarlyVariants, Variants } from '../problem/candidate.js';
import { generatorsHashOf, hasSecondJudge, legalityOf, type ProblemPlan, referenceOf } from '../problem/plan.js';
import { SharedCounterexamples } from './counterexamples.js';
import { admitHeld } from './jobs.js';
import { allTurns } from './progress.js';
import type { OpenProblem, Session } from './session.js';
import { CandidateState, type ProblemState } from './state.js';
import { warn } from './tally.js';
import type { ShrinkOrder } from './worker/shrinking.js';

/** What to run of one problem. */
export interface Selection {
  readonly origin: Origin;
  readonly candidates: readonly Candidate[];
  /** The names of the candidates that were added or edited since the last run. They come first. */
  readonly changed?: ReadonlySet<string>;
  /** The names of the candidates that a setter wrote to be too slow. */
  readonly saidSlow?: ReadonlySet<string>;
  /** The samples that are counterexamples of an earlier guess. No one vouches for them. */
  readonly guessedInputs?: readonly string[];
  /** The checked file's findings under other judges. Their inputs are tried as the saved ones are. */
  readonly earlier?: readonly Finding[];
  /** The user's own input, to be judged in place of a search. */
  readonly input?: { readonly file: string; readonly text: string };
}

export interface RunContext {
  readonly session: Session;
  readonly reports: Reports;
  readonly run: RunRecord;
  readonly policy: Policy;
  emit(event: RunEvent): void;
}

export type BuildResult = EarlyVariants | CompileError | MissingToolchain;
type Who = Parameters<typeof blankRecord>[0];

/** A resumed candidate goes on where it was, unless it has been edited. What its build said is not carried over. */
function startingRecord(who: Who, { entrants, request }: RunRecord): CandidateRecord {
  const saved = entrants.find((each) =>
    (['problem', 'candidate', 'hash', 'language'] as const).every((key) => each[key] === who[key]),
  );
  return saved
    ? { ...saved, ...who, compileError: undefined, counts: { ...saved.counts, samples: {}, known: {} } }
    : { ...blankRecord(who), todo: allTurns(request) };
}

function withBuild(record: CandidateRecord, { plain: { program, adaptations } }: Variants): CandidateRecord {
  const adapted = adaptations.map(({ message, line }) => (line ? `line ${line} ${message}` : message)).join('; ');
  const built = { ...record, limit: program.allowance.seconds, adapted: adapted || undefined };
  for (const { code, message, line } of adaptations.filter(isRejection))
    if (line) warn(built, { code, line, message: `a judge would reject line ${line}: it ${message}` });
  return built;
}

async function buildFaster(
  source: Candidate,
  problem: OpenProblem,
  { request }: RunRecord,
): Promise<ShrinkOrder['faster']> {
  if (!source.language.faster) return undefined;
  const language = languageOf(source.file, source.language.faster);
  try {
    return {
      title: language.title,
      program: (await problem.build({ ...source, language }, { timeFactor: request.timeFactor, builds: 'plain' })).plain
        .program,
    };
  } catch (error) {
    if (error instanceof CompileError || error instanceof UserError) return undefined;
    throw error;
  }
}

export class ProblemEntry {
  readonly problem: ProblemState;
  private readonly saved: readonly Finding[];
  private readonly corpus: readonly string[];
  private readonly problemHash: string | undefined;

  constructor(
    private readonly open: OpenProblem,
    plan: ProblemPlan,
    private readonly selection: Selection,
    private readonly context: RunContext,
  ) {
    const { findings, damaged } = context.reports.readFor(plan.origin);
    for (const damage of damaged) context.emit({ type: 'notice', message: describeDamage(damage) });
    for (const message of plan.notes ?? []) context.emit({ type: 'notice', message });
    const { counterexamples, pace } = context.policy;
    // With a count of cases, a result must not depend on which candidate failed first.
    const isShared = counterexamples === 'shared' && pace === 'timed';
    this.problem = {
      plan,
      faults: new FaultLog(),
      runnerFailures: [],
      counterexamples: isShared ? new SharedCounterexamples() : undefined,
    };
    this.saved = findings;
    this.problemHash =
      plan.origin.kind === 'registered' ? context.session.preparation.project.hashOf(plan.name) : undefined;
    const known = [...findings, ...(selection.earlier ?? [])];
    this.corpus = [...new Set(known.filter(this.isLegal).map(({ input }) => input))].sort(compareInputs);
  }

  private isLegal = ({ record }: Finding): boolean => isLegalFor(record, generatorsHashOf(this.problem.plan));

  /** Undefined where there is no second judge to try. A contradicted one must be found out before it judges anyone. */
  async reference(): Promise<CandidateState | undefined> {
    const { problem, selection } = this;
    const { session, run, emit } = this.context;
    const { plan } = problem;
    const reference = referenceOf(plan);
    if (!reference || !(hasSecondJudge(plan) || selection.candidates.length === 0)) return undefined;
    const who = { problem: plan.name, candidate: reference.name, hash: reference.hash, language: REFERENCE.language };
    problem.reference = this.stateOf('reference', { ...startingRecord(who, run), ...REFERENCE });
    problem.reference.heldFailures.push(...present([await session.savedDispute(plan, this.saved)]));
    admitHeld(problem.reference, emit);
    return problem.reference;
  }

  /** Undefined for one that has no toolchain, and is skipped. */
  contestant(source: Candidate, built: BuildResult): CandidateState | undefined {
    const { run, emit } = this.context;
    const { name: problem } = this.problem.plan;
    const { name: candidate, hash, language, expect } = source;
    const record = startingRecord({ problem, candidate, hash, language: language.id, expect }, run);
    if (built instanceof CompileError)
      return this.stateOf('contestant', { ...record, compileError: built.message }, source);
    if (built instanceof MissingToolchain) {
      run.skipped.push({ problem, candidate, reason: built.message });
      return undefined;
    }
    const { notice } = language;
    if (notice && !run.notices?.includes(notice)) {
      run.notices = [...(run.notices ?? []), notice];
      emit({ type: 'notice', message: notice });
    }
    const state = this.stateOf('contestant', withBuild(record, built), source, { plain: built.plain }, built);
    state.isBuilding = true;
    return state;
  }

  private stateOf(
    role: Role,
    record: CandidateRecord,
    source?: Candidate,
    variants?: Variants,
    { buildCopies, buildCounting }: Pick<EarlyVariants, 'buildCopies' | 'buildCounting'> = {},
  ): CandidateState {
    const { problem, selection, saved, corpus, open, isLegal } = this;
    const { reports, run, policy } = this.context;
    const { plan } = problem;
    const generatorsHash = generatorsHashOf(plan);
    const checked = policy.candidates === 'loose' ? { file: source?.file ?? '', origin: plan.origin } : undefined;
    const given = [...plan.samples.map(({ input }) => input), ...present([selection.input?.text])].filter(
      (text) => !selection.guessedInputs?.includes(text),
    );
    const findings = new OpenFindings(reports, {
      ...record,
      source,
      variants,
      run,
      timeFactor: run.request.timeFactor,
      legalityOf: (input) => legalityOf(plan, input, given),
      isGiven: (input) => given.some((text) => sameTokens(text, input)),
      generatorsHash,
      interactor: plan.interactor,
      signature: plan.signature,
      include: checked ? this.context.session.include : [],
      checked,
    });
    const own = selection.input
      ? []
      : saved.filter(
          ({ record: each }) =>
            each.candidate === record.candidate && each.checked?.file === checked?.file && each.status === 'fails',
        );
    const searches = !selection.input && (role === 'contestant' || policy.reference === 'searched');
    const ownInputs = new Set(own.map(({ input }) => input));
    const state = new CandidateState({
      problem,
      role,
      source,
      record: { ...record, problemHash: this.problemHash, ...(!searches && { todo: blankRecord(record).todo }) },
      request: run.request,
      findings,
      savedInputs: searches ? corpus.filter((input) => !ownInputs.has(input)) : [],
      tests: searches && policy.tests === 'run' ? plan.tests.length : 0,
      variants,
      buildCopies,
      buildCounting,
      searches,
      isChanged: selection.changed?.has(record.candidate),
      isSaidSlow: selection.saidSlow?.has(record.candidate),
      keepInput: (name, input) => reports.keepInput(record, name, input),
      buildFaster: source && (() => buildFaster(source, open, run)),
    });
    for (const finding of own) {
      if (isLegal(finding)) state.jobs.push({ kind: 'recheck', finding });
      else findings.putAside(finding);
    }
    // Only a run that goes on past its time is sure to come to an input that was found late.
    if (searches && run.request.secondsEach !== undefined) problem.counterexamples?.enrol(state);
    if (searches) state.jobs.push({ kind: 'samples' });
    if (selection.input && role === 'contestant') state.jobs.push({ kind: 'input', ...selection.input });
    return state;
  }
}
