import { describeThrow } from '../../base/errors.js';
import { classify } from '../../exec/classify.js';
import type { Side, Way } from '../../exec/piped.js';
import { ENDED_WELL, PipedRun } from '../../exec/piped.js';
import type { Ending, Job, Program } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import { system } from '../../exec/system/index.js';
import type { InteractorDefinition } from '../../inputs/definition.js';
import type { CheckerResult, ReadValue } from '../checker.js';
import { GIVES_UP, ICPC, icpcCall } from '../icpc-validator.js';
import type { StartSide } from './conversation.js';
import { INTERACTOR_SECONDS } from './conversation.js';
// The two kinds of interactor: a program, and a function of a TypeScript problem.

export interface Interactor {
  /** `answer` is the right solution's result. An interactor that has no warm runner starts afresh either way. */
  side(input: string, answer: string, way: Way): Promise<StartSide>;
  /** What the ending of a fresh side comes to. */
  resultOf(ending: Ending): CheckerResult;
}

/** What a package's own test gives the interactor. */
export interface OwnTest {
  readonly answer?: string;
  readonly flags?: readonly string[];
}

/** How an interactor is called, and how it gives its verdict. */
export interface Convention {
  readonly okStatus?: number;
  jobOf(test: OwnTest): Pick<Job, 'arguments' | 'pathArguments' | 'files' | 'filesToRead'>;
  resultOf(ending: Ending, program: Program): CheckerResult;
}

const lastWords = (text: string): string => text.trim().split('\n').slice(-3).join(' ').slice(-300);
const withWords = (detail: string, said: string): string => `${detail}${said && `: ${said}`}`;

/** testlib's codes for a wrong answer, a wrong format, text left over, and an early end. */
const REFUSALS = [1, 2, 4, 8];
const TESTLIB_PREFIX = /^(wrong answer|wrong output format|unexpected eof)\s+/;

export const TESTLIB: Convention = {
  jobOf: () => ({ arguments: ['input', system.pipes.resultPath, 'answer'] }),
  resultOf(ending, program) {
    const { verdict, detail, stderr } = classify({ ...ending, seconds: 0 }, program);
    if (verdict === 'OK') return { kind: 'right' };
    const said = lastWords(stderr);
    // An uncaught exception exits with 1 too.
    const isRefusal = verdict === 'RE' && REFUSALS.includes(ending.code) && !program.crash.what.test(stderr);
    return isRefusal
      ? { kind: 'wrong', reason: said.replace(TESTLIB_PREFIX, '') }
      : { kind: 'failed', reason: withWords(detail, said), isCrash: ending.code !== GIVES_UP };
  },
};

/** An ICPC output validator. It has `flags` on every input but a test with flags of its own. */
export const icpcConvention = (flags: readonly string[]): Convention => ({
  okStatus: ICPC.right,
  jobOf: (test) => icpcCall(test.flags ?? flags),
  resultOf({ status = 0, files = {}, ...ending }, program) {
    const { verdict, detail, stderr } = classify({ ...ending, code: status, seconds: 0 }, program);
    const error = files[ICPC.error] ?? '';
    const said = lastWords(error || files[ICPC.message] || stderr);
    if (verdict === 'RE' && status === ICPC.right) return { kind: 'right' };
    if (verdict === 'RE' && status === ICPC.wrong) return { kind: 'wrong', reason: said };
    // One that writes judgeerror.txt has given up on purpose.
    return { kind: 'failed', reason: withWords(detail || 'exit status 0', said), isCrash: error === '' };
  },
});

/** The runner's program comes from `withPipes`, and has the convention's `okStatus`. */
export function programInteractor(
  runner: Runner,
  pipes: string,
  convention: Convention,
  testOf: (input: string) => OwnTest,
): Interactor {
  return {
    async side(input, answer, wanted) {
      const test = testOf(input);
      const own = convention.jobOf(test);
      const files = { ...own.files, input, answer: test.answer ?? answer };
      const job = { ...own, input: '', files, cpuSeconds: INTERACTOR_SECONDS };
      const way = wanted === 'warm' && (await runner.readyFor(job)) ? 'warm' : 'fresh';
      return (hear) => new PipedRun(runner, pipes, job, way, hear);
    },
    resultOf: (ending) => convention.resultOf(ending, runner.program),
  };
}

const CODES = { right: 0, wrong: 1, failed: 3 };

class DefinedSide implements Side {
  readonly activity = 'reading';
  readonly ended: Promise<Ending>;
  private finish: ((kind: keyof typeof CODES, reason: string) => void) | undefined;
  private unread = '';

  constructor(private readonly steps: Iterator<void, boolean | string, string>) {
    this.ended = new Promise((resolve) => {
      this.finish = (kind, stderr) => {
        this.finish = undefined;
        resolve({ ...ENDED_WELL, code: CODES[kind], stderr });
      };
    });
    // Its first words need the other side to be there.
    queueMicrotask(() => this.step(''));
  }

  private step(line: string): void {
    try {
      const { done, value } = this.finish ? this.steps.next(line) : { done: false, value: undefined };
      if (!done) return;
      if (typeof value !== 'boolean' && typeof value !== 'string')
        throw new Error('it must return true, false or a reason');
      this.finish?.(value === true ? 'right' : 'wrong', typeof value === 'string' ? value : '');
    } catch (error) {
      this.finish?.('failed', describeThrow(error));
    }
  }

  send(text: string): void {
    const lines = text.split('\n');
    lines[0] = this.unread + lines[0];
    this.unread = lines.pop() as string;
    for (const line of lines) if (line.trim() !== '') this.step(line.trim());
  }

  closeInput(): void {
    this.send('\n');
    this.stop();
  }

  stop(): void {
    this.finish?.('wrong', '');
  }
}

export const definedInteractor = (definition: InteractorDefinition<unknown>, readValue: ReadValue): Interactor => ({
  async side(input) {
    const value = await readValue(input);
    return (hear) => new DefinedSide(definition(value, (...words) => hear(`${words.join(' ')}\n`)));
  },
  resultOf: ({ code, stderr: reason }) =>
    code === CODES.failed
      ? { kind: 'failed', reason, isCrash: true }
      : code === CODES.wrong
        ? { kind: 'wrong', reason }
        : { kind: 'right' },
});
