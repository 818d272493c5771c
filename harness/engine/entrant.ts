import type { Adaptation } from '../build/language.js';
import type { FieldRanges } from '../format/coverage.js';
import { compareInputs } from '../model/case.js';
import type { JudgeFault } from '../model/fault.js';
import type { Finding } from '../model/finding.js';
import type { EntrantRecord, RunRequest, Warning } from '../model/run.js';
import type { Failure, Verdict } from '../model/verdict.js';
import type { Built, Candidate } from '../problem/candidate.js';
import type { ProblemPlan } from '../problem/plan.js';
import { allTurns, NO_TURNS, Progress } from './progress.js';
import { joinRanges, slowestOfEachSize } from './tried.js';
import type { KnownKind, Sitting, Subject } from './worker/tasks.js';

/** What marks the reference in records and results. */
export const REFERENCE = { language: '', runner: 'judge' } as const;

/** A problem, as one run sees it. */
export interface Arena {
  readonly plan: ProblemPlan;
  /** The inputs of all its saved findings, which every candidate meets first. */
  readonly corpus: readonly string[];
  readonly faults: JudgeFault[];
  /** Why the run could not go on with it. */
  error?: string;
  reference?: Entrant;
}

/** Work that must be done for a candidate before it searches on. */
export type Chore =
  | { readonly kind: 'recheck'; readonly finding: Finding }
  | { readonly kind: 'known' }
  | { readonly kind: 'input'; readonly text: string; readonly file: string }
  | { readonly kind: 'investigate'; readonly failure: Failure; readonly finding: Finding };

/** What a judge would answer to a file that needed this adaptation. */
const REJECTIONS: Record<string, Verdict> = {
  'local-file': 'RE',
  package: 'RE',
  'class-name': 'CE',
  'visual-studio': 'CE',
  'odd-spaces': 'CE',
};

export const isRejection = ({ code }: Warning): boolean => code in REJECTIONS;

export function newRecord(
  problem: string,
  who: Pick<Candidate, 'name' | 'hash' | 'expect'> & { language: string },
  request?: RunRequest,
): EntrantRecord {
  const { name: candidate, hash, language, expect } = who;
  const tried = {
    cases: 0,
    knownCases: 0,
    checkSeconds: 0,
    reaches: {},
    tags: [],
    declaredTags: [],
    timings: [],
    limit: 0,
  };
  const progress = { todo: request ? allTurns(request) : NO_TURNS, spent: { small: 0, medium: 0, large: 0 }, level: 0 };
  return {
    problem,
    candidate,
    hash,
    language,
    expect,
    verdict: 'OK',
    warnings: [],
    setAside: [],
    runner: 'none',
    ...tried,
    ...progress,
  };
}

const describe = ({ message, line }: Adaptation): string => (line ? `line ${line} ${message}` : message);

/** One candidate in one run. The reference takes part as an entrant with no `candidate`. */
export class Entrant {
  readonly progress: Progress;
  readonly chores: Chore[] = [];
  busy = false;
  /** Its findings that still fail. */
  findings: Finding[] = [];
  built: Built | undefined;
  /** Why it is out of the run, with no verdict. */
  dropped: string | undefined;
  runnerFailures = 0;
  /** An expected failure's saved case now passes. */
  slippedThrough = false;

  constructor(
    readonly problem: Arena,
    readonly record: EntrantRecord,
    private readonly request: RunRequest,
    readonly candidate?: Candidate,
  ) {
    this.progress = new Progress(record);
  }

  get hasFailed(): boolean {
    return this.findings.length > 0;
  }

  /** The smallest finding that was not expected, or else the smallest. */
  get counterexample(): Finding | undefined {
    const isExpected = ({ record }: Finding): number => Number(record.verdict === this.record.expect);
    return this.findings.toSorted((a, b) => isExpected(a) - isExpected(b) || compareInputs(a.input, b.input))[0];
  }

  get verdict(): Verdict {
    const rejection = this.request.strict ? this.record.warnings.find(isRejection) : undefined;
    if (this.record.compileError !== undefined) return 'CE';
    return this.counterexample?.record.verdict ?? (rejection ? REJECTIONS[rejection.code] : 'OK');
  }

  take(built: Built): void {
    const { program, adaptations } = built.judged;
    this.built = built;
    this.record.limit = program.allowance.seconds;
    this.record.adapted = adaptations.map(describe).join('; ') || undefined;
    for (const { code, message, line } of adaptations) {
      if (line) this.warn({ code, line, message: `a judge would reject line ${line}: it ${message}` });
    }
    this.stepDownTo(this.record.level);
  }

  stepDownTo(level: number): void {
    this.record.level = Math.max(level, this.record.level);
    if (this.built) this.record.runner = this.built.judged.program.warm[this.record.level]?.name ?? 'fresh';
  }

  /** A later warning with the same code and line replaces an earlier one. */
  warn(warning: Warning): void {
    const others = this.record.warnings.filter(({ code, line }) => code !== warning.code || line !== warning.line);
    this.record.warnings = [...others, warning];
  }

  /** Leaves a saved finding on disk, and out of the results and the page. */
  setAside(finding: Finding): void {
    this.findings = this.findings.filter((other) => other !== finding);
    this.record.setAside.push(finding.record.id);
  }

  known(): KnownKind[] {
    return this.findings.map(({ record: { verdict, place, kindTags }, input }) =>
      verdict === this.record.expect ? { verdict, tags: [] } : { verdict, place, tags: kindTags, input },
    );
  }

  /** Once the sanitizers have had their say, they are only needed to explain findings. */
  subject(searching: boolean): Subject {
    const { strict } = this.request;
    const isSaid = searching && !strict && this.record.warnings.some(({ code }) => code === 'sanitizer');
    const sanitized = isSaid ? undefined : this.built?.sanitized?.program;
    const { level, spent } = this.record;
    const awaitsLarge = searching && spent.large === 0 && this.progress.unfinished().large.length > 0;
    return { program: this.built?.judged.program, sanitized, level, strict, known: this.known(), awaitsLarge };
  }

  noteTried(reaches: FieldRanges, tags: readonly string[]): void {
    this.record.reaches = joinRanges([...Object.entries(this.record.reaches), ...reaches]);
    this.record.tags = [...new Set([...this.record.tags, ...tags])];
  }

  note({ timings, sanitizerReport, checkSeconds, level }: Sitting): void {
    const { record } = this;
    record.checkSeconds += checkSeconds;
    // What a runner that has been caught out let pass means nothing.
    if (level > record.level && record.cases > 0) this.progress.restart(this.request);
    this.stepDownTo(level);

    record.timings = slowestOfEachSize([...record.timings, ...timings]);
    const slowest = Math.max(0, ...record.timings.map(([, seconds]) => seconds));
    if (timings.length > 0 && slowest > record.limit) {
      const message = `took ${slowest.toFixed(2)} s of CPU time where the limit is ${+record.limit.toFixed(3)} s: a judge may say TLE`;
      this.warn({ code: 'slow', message });
    }
    if (sanitizerReport && !record.warnings.some(({ code }) => code === 'sanitizer')) {
      const { detail, line, input } = sanitizerReport;
      const shown =
        input.length <= 200
          ? JSON.stringify(input)
          : `an input of ${input.length} bytes that starts ${JSON.stringify(input.slice(0, 40))}`;
      this.warn({
        code: 'sanitizer',
        line,
        message: `${detail}, on ${shown}. The answer was right by luck; --strict shrinks it.`,
      });
    }
  }
}
