import vm from 'node:vm';
import { Budget } from '../base/clock.js';
import { codeOf, describeThrow } from '../base/errors.js';
import { classify } from '../exec/classify.js';
import { callsOf, type QuickRun, runFresh, runSome } from '../exec/quickest.js';
import type { Runner } from '../exec/runner.js';
import { threadCrashIn } from '../exec/thread-crash.js';
import type { WarmFault } from '../exec/warm.js';
import type { SolverDefinition, Story } from '../inputs/definition.js';
import type { Case } from '../model/case.js';
import type { ReadValue } from './checker.js';

export type Solution =
  | { readonly kind: 'answer'; readonly text: string; readonly tags: string[]; readonly seconds: number }
  /** `too-large` is a crash that the size of the case explains. */
  | { readonly kind: 'failed' | 'timed-out' | 'too-large'; readonly reason: string }
  /** One of the oracle's own assertions has failed. */
  | { readonly kind: 'illegal'; readonly reason: string }
  /** What the solver did on the case cannot be trusted, for this reason. */
  | { readonly kind: 'unsound'; readonly reason: string; readonly given: Solution }
  /** The case is beyond what the solver can afford. */
  | { readonly kind: 'spared' }
  /** The search ended before the solver came to it. */
  | { readonly kind: 'left' };

export interface SolveOptions {
  readonly steps: number;
  /** With this, nothing that was done for another case or another solver can reach the answer. */
  readonly fresh: boolean;
  /** How many fresh runs should agree, if they are quick. */
  readonly runs?: number;
  /** A limit for each case, if it is to be shorter than the solver's own. */
  readonly seconds?: number;
}

/** A program or a function that answers cases. */
export interface Solver {
  readonly definition?: SolverDefinition<unknown>;
  /** Solves the first cases: at least one, and none after one that times out. */
  solveSome(cases: readonly Case[], options: SolveOptions): Promise<Solution[]>;
  /** Its own limit for each case. */
  seconds(fresh: boolean): number;
  /** Makes it run more safely, after it gave an answer warm that it did not give fresh. */
  stepDown(): void;
}

/** What the solver did, whether or not that can be trusted. */
export const asGiven = (solution: Solution | undefined): Solution | undefined =>
  solution?.kind === 'unsound' ? solution.given : solution;

export const SPARED: Solution = { kind: 'spared' };
const timeout = (seconds: number): Solution => ({
  kind: 'timed-out',
  reason: `timed out after ${+seconds.toFixed(2)} s`,
});
/** How runtimes say that the stack or the heap has run out. */
const OUT_OF_ROOM =
  /RecursionError|OverflowError|RangeError: (Maximum call stack|Invalid .*length|Array buffer|\w+ maximum size)/;

const MODULE_SECONDS = { warm: 3, fresh: 12 };
/** Many cases share one timer, since starting it costs more than a small case does. */
const SLICE_SECONDS = 0.25;
const MOST_COPIES = 64;
const SPOT_CHECK_EVERY = 2000;
/** A fresh process also pays for starting its runtime. */
const START_SECONDS = 0.3;
// Only vm can stop a function that never returns.
const timed = { context: vm.createContext({ work: () => {} }), script: new vm.Script('work()') };

/** What `solve` returned, as output. `exact` says that answers are compared digit for digit. */
export function answerText(answer: unknown, exact: boolean): string {
  if (typeof answer !== 'string' && typeof answer !== 'number' && typeof answer !== 'bigint')
    throw new Error('solve must return a string or a number');
  if (Number.isNaN(answer)) throw new Error('solve returned NaN');
  if (exact && Number.isInteger(answer) && !Number.isSafeInteger(answer))
    throw new Error(`solve returned ${answer}, but a number past 2^53 has lost digits. Compute it as a bigint`);
  return String(answer);
}

/** A story that keeps each tag once. */
function storyOf(tags: string[]): Story {
  return {
    tag(name) {
      // A solver tags in its inner loops, where a call of `includes` is several times as slow.
      for (let at = 0; at < tags.length; at++) if (tags[at] === name) return;
      tags.push(name);
    },
  };
}

/** `lap` gives the seconds since the case began. */
function solutionOf(
  definition: SolverDefinition<unknown>,
  value: unknown,
  steps: number,
  { exact, assertion }: ModuleSetting,
  lap: () => number,
): Solution {
  try {
    if ((definition.cost?.(value) ?? 0) > steps) return SPARED;
    const tags: string[] = [];
    const text = answerText(definition.solve(value, storyOf(tags)), exact);
    return { kind: 'answer', text: text.endsWith('\n') ? text : `${text}\n`, tags, seconds: lap() };
  } catch (error) {
    if (assertion?.test(String(error))) return { kind: 'illegal', reason: describeThrow(error) };
    return {
      kind: OUT_OF_ROOM.test(String(error)) ? 'too-large' : 'failed',
      reason: `crashed: ${describeThrow(error)}`,
    };
  }
}

export interface ModuleSetting {
  readonly readValue: ReadValue;
  readonly exact: boolean;
  /** Matches a thrown error that means an illegal input. */
  readonly assertion?: RegExp;
  /** Called between slices of work. It throws if the work is no longer wanted. */
  checkpoint(): void;
}

/** Warm, it is given the very value that other solvers get. Fresh, it gets its own, which it may change. */
export function moduleSolver(definition: SolverDefinition<unknown>, setting: ModuleSetting): Solver {
  const { readValue, checkpoint } = setting;
  let shares = true;
  const ownSeconds = (fresh: boolean): number => MODULE_SECONDS[fresh ? 'fresh' : 'warm'];
  return {
    definition,
    seconds: ownSeconds,
    stepDown() {
      shares = false;
    },
    async solveSome(cases, { steps, fresh, seconds = Infinity }) {
      checkpoint();
      const limit = Math.min(seconds, ownSeconds(fresh));
      const sliceSeconds = Math.min(SLICE_SECONDS, limit / 4);
      const values =
        shares && !fresh
          ? cases.map(({ value }) => value)
          : await Promise.all(cases.slice(0, MOST_COPIES).map(({ text }) => readValue(text)));
      const solutions: Solution[] = [];
      timed.context.work = (): void => {
        const slice = new Budget(sliceSeconds);
        // The clock is read once for each case, since that costs as much as a tiny case does.
        let used = 0;
        const lap = (): number => {
          const before = used;
          used = slice.used;
          return used - before;
        };
        do {
          const solution = solutionOf(definition, values[solutions.length], steps, setting, lap);
          if (solution.kind !== 'answer') lap();
          solutions.push(solution);
        } while (solutions.length < values.length && used < sliceSeconds);
      };
      try {
        timed.script.runInContext(timed.context, { timeout: Math.ceil(1000 * (limit + sliceSeconds)) });
      } catch (error) {
        if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
        if (solutions.length < values.length) solutions.push(timeout(limit));
      }
      return solutions;
    },
  };
}

/** Most draws may fail an assertion, so only a few of those that do so on the warm runner are put to a fresh process. */
class WarmAssertions {
  private seen = 0;
  private hasAsserted = false;
  /** Whether what the warm runner took for an assertion has turned out to be another crash. */
  private wasMisled = false;
  private isChecking = false;

  retries = ({ mayBeAssertion = false }: WarmFault): boolean => {
    const isSpotCheck =
      mayBeAssertion && (Number.isInteger(Math.log2(++this.seen)) || this.seen % SPOT_CHECK_EVERY === 0);
    const isTrusted = mayBeAssertion && this.hasAsserted && !this.wasMisled && !isSpotCheck;
    this.isChecking = mayBeAssertion && !isTrusted;
    return !isTrusted;
  };

  /** A batch ends with the fresh run of a fault, if it had one. */
  noteLast({ kind }: Solution): void {
    this.hasAsserted ||= kind === 'illegal';
    this.wasMisled ||= this.isChecking && kind === 'failed';
    this.isChecking = false;
  }
}

/** With `assertion`, a crash that says so on standard error means that the input is illegal. */
export function programSolver(runner: Runner, ownSeconds: number, assertion?: RegExp): Solver {
  const warmAssertions = new WarmAssertions();
  const solutionOfRun = (run: QuickRun, limit: number): Solution => {
    if (run.kind === 'stuck') return timeout(limit);
    const outcome = run.ending && classify({ ...run.ending, seconds: 0 }, runner.program);
    if (assertion && (outcome ? assertion.test(outcome.stderr) : run.kind === 'fault' && run.mayBeAssertion))
      return { kind: 'illegal', reason: outcome?.detail || 'a failed assertion' };
    const thread = outcome?.verdict === 'OK' && threadCrashIn(outcome.stderr);
    if (thread)
      return { kind: OUT_OF_ROOM.test(thread) ? 'too-large' : 'failed', reason: `crashed in a thread: ${thread}` };
    if (run.kind === 'output' && outcome?.verdict !== 'MLE')
      return { kind: 'answer', text: run.stdout, tags: [], seconds: run.seconds };
    return {
      kind: outcome?.verdict === 'MLE' || OUT_OF_ROOM.test(outcome?.stderr ?? '') ? 'too-large' : 'failed',
      reason: `crashed: ${outcome?.detail}`,
    };
  };
  return {
    seconds: () => ownSeconds,
    stepDown: () => runner.stepDown(),
    async solveSome(cases, { fresh, seconds: wanted = Infinity }) {
      const seconds = Math.min(wanted, ownSeconds);
      const freshSeconds = Math.min(seconds + START_SECONDS, ownSeconds);
      const calls = callsOf(cases.map(({ text }) => text));
      const runs = fresh
        ? [await runFresh(runner, calls[0], freshSeconds)]
        : await runSome(runner, calls, { seconds, freshSeconds, retries: warmAssertions.retries });
      const solutions = runs.map((run) => solutionOfRun(run, run.ending ? freshSeconds : seconds));
      warmAssertions.noteLast(solutions[solutions.length - 1]);
      return solutions;
    },
  };
}
