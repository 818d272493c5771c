// A solver's copy that reports what would make the solver's own answer wrong in silence.

import { PAST_RANGE } from '../build/shifts.js';
import { classify } from '../exec/classify.js';
import { callsOf, outputsOf } from '../exec/quickest.js';
import type { Runner } from '../exec/runner.js';
import type { Case } from '../model/case.js';
import type { Solver } from './solvers.js';

/** One thing that the copy has against a run. `place` is the same wherever the same line causes it. */
export interface Complaint {
  readonly place: string;
  /** For people. It follows "the oracle". */
  readonly reason: string;
}

export interface CheckedCopy {
  /** One fresh run. There is no `output` if the copy did not come to its end. */
  run(input: Case, seconds: number): Promise<{ complaints: Complaint[]; output?: string }>;
  /** Which cases the copy ends well on, by the quickest way. */
  screen(cases: readonly Case[], seconds: number): Promise<boolean[]>;
}

const UNDEFINED_BEHAVIOUR = /^.*?:(\d+):\d+: runtime error: (.*)/gm;
/** The first frame of a report tells one bad access from another. A deep recursion only needs more stack there. */
const BAD_ACCESS =
  /AddressSanitizer: (?!stack-overflow|alloc|out-of|hard|fail|requested)([\w-]+)[\s\S]*?#0 \S+ +(\S+)/g;
/** A copy that has no sanitizers has the assertions of GCC's library instead. */
const PAST_END = /Assertion '(__builtin_expect\()?(__\w+ <=? (this->)?size\(\)|!(this->)?empty\(\))/;

function complaintsIn(printed: string): Complaint[] {
  return [
    ...[...printed.matchAll(UNDEFINED_BEHAVIOUR)].map(([, line, what]) => ({
      place: `${line} ${/^[a-z ]*/.exec(what)}`,
      reason: `has undefined behaviour at line ${line} (${what})`,
    })),
    ...[...printed.matchAll(BAD_ACCESS)].map(([, what, frame]) => ({
      place: frame,
      reason: `has undefined behaviour (${what})`,
    })),
    ...(PAST_END.test(printed) ? [{ place: 'container', reason: 'takes an item that a container does not have' }] : []),
    ...[...printed.matchAll(new RegExp(`${PAST_RANGE}(\\d+)`, 'g'))].map(([, line]) => ({
      place: `${line} shift`,
      reason: `shifts 1 past the range of its type at line ${line}`,
    })),
  ];
}

export const checkedProgram = (runner: Runner): CheckedCopy => ({
  async run({ text: input }, cpuSeconds) {
    const ending = await runner.fresh({ input, cpuSeconds });
    const { verdict, actual, stderr } = classify({ ...ending, seconds: 0 }, runner.program);
    return { complaints: complaintsIn(stderr), output: verdict === 'OK' ? actual : undefined };
  },
  screen: async (cases, seconds) =>
    (await outputsOf(runner, callsOf(cases.map(({ text }) => text)), { seconds })).map((text) => text !== undefined),
});

export function checkedModule(copy: Solver): CheckedCopy {
  const run: CheckedCopy['run'] = async (input, seconds) => {
    const [solution] = await copy.solveSome([input], { steps: Infinity, fresh: true, seconds });
    if (solution.kind === 'answer') return { complaints: [], output: solution.text };
    // The lines are those of a bundle, and mean nothing to its author.
    const complaints = complaintsIn('reason' in solution ? solution.reason : '');
    return {
      complaints: complaints.map(({ place, reason }) => ({ place, reason: reason.replace(/ at line \d+/, '') })),
    };
  };
  return {
    run,
    async screen(cases, seconds) {
      const ends: boolean[] = [];
      for (const input of cases) ends.push((await run(input, seconds)).output !== undefined);
      return ends;
    },
  };
}
