import { present } from '../base/collections.js';
import type { Case } from '../model/case.js';
import type { FaultLog } from '../model/fault.js';
import type { Checker, CheckerResult, Comparison } from './checker.js';
import { type AnsweredCase, checkerFault, type Effort, type Question, type Truth } from './truth.js';

/** The reference is a candidate too: the oracle judges it. */
export type Role = 'contestant' | 'reference';

const CAN_JUDGE: Record<Role, (answered: AnsweredCase) => boolean> = {
  contestant: ({ dispute }) => dispute === undefined,
  reference: ({ judgedBy }) => judgedBy === 'oracle',
};

/** Leaves a gap for each answer that a candidate of this role cannot be held to. */
export const answersFor = (role: Role, answers: readonly (AnsweredCase | undefined)[]): (AnsweredCase | undefined)[] =>
  answers.map((answered) => (answered && CAN_JUDGE[role](answered) ? answered : undefined));

/** The truth and the checker of a problem, for the length of one task. */
export class Judges {
  /** The first input on which the oracle and the reference seemed to differ. */
  disputed: string | undefined;

  constructor(
    readonly truth: Truth,
    private readonly checker: Checker,
    readonly faults: FaultLog,
    private readonly trustReference: boolean,
  ) {}

  /** The answers keep the places of `cases`, gaps included. Pass them through `answersFor` before judging anyone. */
  async answerAll(
    cases: readonly (Case | undefined)[],
    effort: Effort,
    { fresh = effort === 'final', needsAnswer = true, mayAccuse }: Partial<Question> = {},
  ): Promise<(AnsweredCase | undefined)[]> {
    const { answers, faults } = await this.truth.answer(present(cases), {
      effort,
      fresh,
      needsAnswer,
      mayAccuse,
      trustReference: this.trustReference,
    });
    for (const fault of faults) this.faults.add(fault);
    this.disputed ??= answers.find((answered) => answered?.dispute)?.text;
    let next = 0;
    return cases.map((input) => input && answers[next++]);
  }

  async answer(
    role: Role,
    cases: readonly (Case | undefined)[],
    effort: Effort,
    needsAnswer = true,
  ): Promise<(AnsweredCase | undefined)[]> {
    return answersFor(role, await this.answerAll(cases, effort, { needsAnswer, mayAccuse: true }));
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
