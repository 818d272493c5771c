import type { Case } from '../model/case.js';
import type { NoVerdict } from '../model/counts.js';
import type { FaultLog } from '../model/fault.js';
import type { Checker, CheckerResult, Comparison } from './checker.js';
import type { Question } from './question.js';
import { type Answer, checkerFault, isAnswered, type Truth } from './truth.js';

/** The reference is a candidate too: the oracle judges it. */
export type Role = 'contestant' | 'reference';

/** An answer as a candidate of this role may be held to it. What the oracle cannot afford is no case for the reference. */
export function answerFor(role: Role, answer: Answer): Answer {
  if (!isAnswered(answer)) return answer;
  if (role === 'contestant') return answer.dispute ? 'disputed' : answer;
  return answer.judgedBy === 'oracle' || answer.judgedBy === 'given' ? answer : 'discarded';
}

/** The truth and the checker of a problem, for the length of one task. */
export class Judges {
  /** The first input on which the oracle and the reference seemed to differ. */
  disputed: string | undefined;

  constructor(
    readonly truth: Truth,
    private readonly checker: Checker,
    readonly faults: FaultLog,
  ) {}

  /** The answers keep the places of `cases`. Pass each through `answerFor` before judging anyone. */
  async answerAll(cases: readonly (Case | NoVerdict)[], question: Question): Promise<Answer[]> {
    const { answers, faults } = await this.truth.answer(
      cases.filter((input) => typeof input !== 'string'),
      question,
    );
    for (const fault of faults) this.faults.add(fault);
    this.disputed ??= answers.filter(isAnswered).find(({ dispute }) => dispute)?.text;
    let next = 0;
    return cases.map((input) => (typeof input === 'string' ? input : answers[next++]));
  }

  async answer(role: Role, cases: readonly Case[], question: Question): Promise<Answer[]> {
    return (await this.answerAll(cases, question)).map((answer) => answerFor(role, answer));
  }

  async check(input: string, expected: string, actual: string): Promise<CheckerResult> {
    const result = await this.checker(input, expected, actual);
    if (result.kind === 'failed') this.faults.add(checkerFault(input, result.reason));
    return result;
  }

  /** For the output of an edited program. It may be so odd as to break a checker, which is no fault of the problem. */
  async accepts(input: string, expected: string, actual: string): Promise<boolean> {
    if (actual === expected) return true;
    const [screened] = await this.screen([[input, expected, actual]]);
    return screened ?? (await this.checker(input, expected, actual)).kind === 'right';
  }

  /** Which of these outputs can be passed without `check`. */
  async screen(comparisons: readonly Comparison[]): Promise<boolean[]> {
    return (await this.checker.screen?.(comparisons)) ?? [];
  }

  stepDown(): void {
    for (const judge of Object.values(this.truth.solvers)) judge?.solver.stepDown();
  }
}
