import { threadCrashIn } from '../exec/thread-crash.js';
import type { SolverDefinition, Story } from '../inputs/definition.js';
import { firstDifference, within } from '../judge/checker.js';
import { type Case, tokensOf } from '../model/case.js';
import { NOTES, type Step } from '../model/explanation.js';
import type { Failure } from '../model/verdict.js';
import { isStderrShown } from './stderr.js';

const FIRST_STEPS = 30;
const LAST_STEPS = 10;
const LARGEST_SIDE = 20;
/** Decimals that are this near each other may be one number, rounded in two ways. */
const LAST_DIGITS = 0.005;

/** The solver's steps on one case. Of a long story, the start and the end. */
export function narrate(solver: SolverDefinition<unknown>, input: Case): Step[] {
  const steps: Step[] = [];
  let skipped = 0;
  const step: Story['step'] = (text, grid) => {
    const fits = grid && grid.length <= LARGEST_SIDE && grid.every((row) => row.length <= LARGEST_SIDE);
    steps.push({ text: String(text), ...(fits && { grid: grid.map((row) => [...row].map(String)) }) });
    if (steps.length <= FIRST_STEPS + LAST_STEPS) return;
    steps.splice(FIRST_STEPS, 1);
    skipped++;
  };
  try {
    solver.solve(input.value, { tag: () => {}, step });
  } catch {
    // The answer is known already, so a fault in telling of it only cuts the story short.
  }
  return skipped > 0 ? steps.toSpliced(FIRST_STEPS, 0, { text: `… ${skipped} more steps …` }) : steps;
}

function holdsInOrder(tokens: readonly string[], wanted: readonly string[]): boolean {
  let found = 0;
  for (const token of tokens) if (token === wanted[found]) found++;
  return found === wanted.length;
}

/** Hints that the failure's own text gives. */
export function notesOn(failure: Failure): string[] {
  const { verdict, expected, actual, stderr, line, flaky, firstDifference: refused } = failure;
  const threadCrash = verdict !== 'RE' && threadCrashIn(stderr);
  const [wanted, got] = [tokensOf(expected), tokensOf(actual)];
  const differsOnlyIn = (same: (a: string, b: string) => boolean): boolean =>
    verdict === 'WA' && refused !== undefined && firstDifference(expected, actual, same) === undefined;
  const notes = [
    threadCrash &&
      `A thread ended with ${threadCrash}${line ? ` at line ${line}` : ''}. That does not change the exit status, so a judge sees no runtime error.`,
    differsOnlyIn((a, b) => a.toLowerCase() === b.toLowerCase()) && NOTES['letter-case'],
    differsOnlyIn((a, b) => a === b || (/[.e]/i.test(a + b) && within(LAST_DIGITS)(a, b))) && NOTES.digits,
    verdict === 'WA' &&
      wanted.length > 0 &&
      got.length > wanted.length &&
      holdsInOrder(got, wanted) &&
      NOTES['debug-output'],
    verdict === 'WA' &&
      got.length === 0 &&
      !isStderrShown(failure) &&
      'The program printed nothing. Is its output flushed?',
    flaky && NOTES.flaky,
  ];
  return notes.filter((note) => typeof note === 'string');
}
