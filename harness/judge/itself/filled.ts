// A program against its build in which memory starts with other bytes than usual.

import { oneLine } from '../../base/text.js';
import type { Runner } from '../../exec/runner.js';
import { differing, type SelfCheck, type Subject, steadyOutput } from './check.js';

/** What is never set shows on short inputs too, and a long one would take time from the search. */
const LONGEST = 100_000;

const shown = (output: string): string => oneLine(output.trim().slice(0, 30)) || 'nothing';

export const filledCheck = (subject: Subject, filled: () => Runner): SelfCheck => ({
  name: 'filled',
  suspects: async (runs) =>
    runs.every(({ text }) => text.length > LONGEST) ? runs.map(() => false) : differing(filled(), runs, subject),
  async verify({ text, output }) {
    const actual = await steadyOutput(filled(), text, 2);
    if (typeof actual !== 'string' || (await subject.agree(text, output, actual))) return undefined;
    // Neither output need be right, so there is no expected one.
    const detail = `its answer depends on memory that it never set; in another run it is ${shown(output)}`;
    return { detail, actual, itself: { check: 'filled', expected: '' } };
  },
});
