import type { Lane } from '../format/schedule.js';
import type { Case } from '../model/case.js';
import type { JudgeFault } from '../model/fault.js';
import type { Failure, Judge } from '../model/verdict.js';
import { type Checker, CheckerFailure, type Objection } from './checker.js';
import type { Solution, Solver } from './solvers.js';

/** A case with the answer to hold candidates to. */
export interface Posed extends Case {
  readonly expected: string;
  readonly judgedBy: Judge;
  readonly tags: readonly string[];
  /** The case as it was given, which an `Arbitrary` may know how to shrink. */
  readonly origin: Case;
}

/** How many steps the oracle may take on a case of each lane, and on one that is about to accuse a candidate. */
const ORACLE_STEPS: Record<Lane | 'final', number> = {
  small: 20_000,
  medium: 500_000,
  large: 30_000_000,
  final: 200_000_000,
};
/** With no reference to turn to, the oracle does what it can. */
const ALONE_STEPS = ORACLE_STEPS.large;

/** What went wrong among the judges during one task. */
export class Minutes {
  readonly faults: JudgeFault[] = [];
  /** The first case on which oracle and reference differed, as a failure of the reference. */
  dispute: Failure | undefined;

  fault(fault: JudgeFault): void {
    if (!this.faults.some(({ who }) => who === fault.who))
      this.faults.push({ ...fault, input: fault.input.slice(0, 2000) });
  }
}

/** Says who is right: the oracle where it can afford a case, otherwise the reference. */
export class Panel {
  minutes: Minutes = new Minutes();
  /** False once the two have differed. From then on the reference judges nothing alone. */
  trustReference = true;

  constructor(
    readonly oracle: Solver | undefined,
    readonly reference: Solver | undefined,
    private readonly checker: Checker,
  ) {}

  /** `null` when the checker itself failed. */
  async object(input: Case, expected: string, actual: string): Promise<Objection | null> {
    try {
      return await this.checker(input, expected, actual);
    } catch (error) {
      if (!(error instanceof CheckerFailure)) throw error;
      this.minutes.fault({ who: 'checker', reason: `failed: ${error.message}`, input: input.text });
      return null;
    }
  }

  /** For each case, what the oracle and the reference make of it. `final` uses fresh processes. */
  async solve(cases: readonly Case[], effort: Lane | 'final'): Promise<Partial<Record<Judge, Solution>>[]> {
    const solved: Partial<Record<Judge, Solution>>[] = cases.map(() => ({}));
    const steps = this.reference ? ORACLE_STEPS[effort] : Math.max(ORACLE_STEPS[effort], ALONE_STEPS);
    for (const who of ['oracle', 'reference'] as const) {
      const solver = this[who];
      if (!solver) continue;
      const affordable = [...cases.keys()].filter((at) =>
        solver.affords(cases[at], who === 'oracle' ? steps : Infinity),
      );
      const solutions = await solver.solve(
        affordable.map((at) => cases[at]),
        effort === 'final',
      );
      affordable.forEach((at, rank) => {
        const solution = solutions[rank];
        solved[at][who] = solution;
        if (solution.kind === 'fault') this.minutes.fault({ who, reason: solution.reason, input: cases[at].text });
      });
    }
    return solved;
  }

  /** The reference's failure on this case, if the two differ on it. */
  async disputeOf(input: Case, { oracle, reference }: Partial<Record<Judge, Solution>>): Promise<Failure | undefined> {
    if (oracle?.kind !== 'answer' || !reference || (reference.kind === 'fault' && reference.timedOut)) return undefined;
    const crashed = reference.kind === 'fault';
    const objection = crashed ? reference.reason : await this.object(input, oracle.text, reference.text);
    if (objection === undefined || objection === null) return undefined;
    const outcome = {
      verdict: crashed ? 'RE' : 'WA',
      actual: crashed ? '' : reference.text,
      detail: objection,
    } as const;
    const { text: expected, tags } = oracle;
    return { ...outcome, place: '', stderr: '', seconds: 0, input: input.text, expected, judgedBy: 'oracle', tags };
  }

  /** Undefined for a case that no one can judge, or on which the judges differ. */
  async pose(cases: readonly Case[], effort: Lane | 'final'): Promise<(Posed | undefined)[]> {
    const posed: (Posed | undefined)[] = [];
    for (const [at, solved] of (await this.solve(cases, effort)).entries()) {
      const { oracle, reference } = solved;
      const agree = oracle?.kind === 'answer' && reference?.kind === 'answer' && oracle.text === reference.text;
      const dispute = oracle && reference && !agree ? await this.disputeOf(cases[at], solved) : undefined;
      this.minutes.dispute ??= dispute;
      const oracleCrashed = oracle?.kind === 'fault' && !oracle.timedOut;
      const judgedBy = oracle?.kind === 'answer' || oracleCrashed || !this.trustReference ? 'oracle' : 'reference';
      const ruling = solved[judgedBy];
      const { text, value } = cases[at];
      const stands = ruling?.kind === 'answer' && !dispute;
      posed.push(
        stands ? { text, value, expected: ruling.text, judgedBy, tags: ruling.tags, origin: cases[at] } : undefined,
      );
    }
    return posed;
  }
}
