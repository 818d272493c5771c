// A package's checker or comparison, with the arguments of the group that an input belongs to.

import type { Program } from '../exec/program.js';
import type { Runner } from '../exec/runner.js';
import { type Checker, type CheckerResult, type Comparison, comparingChecker } from '../judge/checker.js';
import { plannedChecker } from '../judge/program-checker.js';
import { answerFrom } from './answer-kind.js';
import type { OwnTests } from './own-tests.js';
import type { PlannedTest, ProblemPlan, SearchedGroup } from './plan.js';
import { readTestAnswer } from './test-files.js';

type Words = readonly string[];

const RIGHT: CheckerResult = { kind: 'right' };

export function groupChecker(
  plan: ProblemPlan,
  { checkerArguments: searched, comparings }: SearchedGroup,
  own: OwnTests,
  runnerOf: (program: Program) => Runner,
): Checker {
  const { checker, answerKind } = plan;
  const made = new Map<string, Checker>();
  const checkerOf = (words: Words, hasAnswerFile: boolean): Checker => {
    const key = JSON.stringify([words, hasAnswerFile]);
    const known = made.get(key);
    if (known) return known;
    const fresh = checker
      ? plannedChecker(checker, runnerOf, {
          words,
          hasAnswerFile,
          answerFrom: answerKind && !hasAnswerFile ? (output) => answerFrom(answerKind, output) ?? '' : undefined,
        })
      : comparingChecker(comparings[JSON.stringify(words)]);
    made.set(key, fresh);
    return fresh;
  };
  const wordsOf = (test: PlannedTest): Words => test.checkerArguments ?? searched[0];

  /** An input that stands in several groups is a test of each. */
  const checkTests = async (tests: PlannedTest[], ...[input, expected, actual]: Comparison): Promise<CheckerResult> => {
    const distinct = new Map(tests.map((test) => [JSON.stringify(wordsOf(test)), test]));
    let result = RIGHT;
    for (const test of distinct.values()) {
      const file = (answerKind || distinct.size > 1) && test.answerFile;
      const answer = file ? readTestAnswer(plan, file) : expected;
      result = await checkerOf(wordsOf(test), !!test.answerFile)(input, answer, actual);
      if (result.kind !== 'right') break;
    }
    return result;
  };

  /** A new input may belong to any of the searched groups, and a shrunk one to its test's. All must refuse an output. */
  const checkNew = async (...comparison: Comparison): Promise<CheckerResult> => {
    if (answerKind?.kind === 'unknown') return RIGHT;
    const stated = own.running?.checkerArguments;
    const groups = new Map(
      (stated ? [stated] : [...own.shrunk.map(wordsOf), ...searched]).map((words) => [JSON.stringify(words), words]),
    );
    let first: CheckerResult | undefined;
    for (const words of groups.values()) {
      const result = await checkerOf(words, !!answerKind && !!own.running?.answerFile)(...comparison);
      if (result.kind !== 'wrong') return result;
      first ??= result;
    }
    return first ?? RIGHT;
  };

  const check: Checker = (...comparison) => {
    const tests = own.withInput(comparison[0]);
    const isAnswered = answerKind?.kind !== 'unknown' || tests.every(({ answerFile }) => answerFile);
    return tests.length > 0 && isAnswered ? checkTests(tests, ...comparison) : checkNew(...comparison);
  };
  const screenNew = checkerOf(searched[0], false).screen;
  if (screenNew && answerKind?.kind !== 'unknown')
    check.screen = async (comparisons) => {
      const drawn = comparisons.filter(([input]) => own.withInput(input).length === 0);
      const accepted = await screenNew(drawn);
      const passed = new Set(drawn.filter((_, at) => accepted[at]));
      return comparisons.map((each) => passed.has(each));
    };
  return check;
}
