import { describeThrow } from '../../base/errors.js';
import { classify } from '../../exec/classify.js';
import type { Side } from '../../exec/piped.js';
import { PipedRun, RESULT_PATH } from '../../exec/piped.js';
import type { Ending } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import type { InteractorDefinition } from '../../inputs/definition.js';
import type { CheckerResult, ReadValue } from '../checker.js';
import { GIVES_UP } from '../program-checker.js';
import type { StartSide } from './conversation.js';
import { INTERACTOR_SECONDS } from './conversation.js';
// The two kinds of interactor: a program, and a function of a TypeScript problem.

export interface Interactor {
  /** `answer` is the right solution's result. */
  side(input: string, answer: string): Promise<StartSide>;
  /** What an ending of its side comes to. */
  resultOf(ending: Ending): CheckerResult;
}

/** testlib's codes for a wrong answer, a wrong format, text left over, and an early end. */
const REFUSALS = [1, 2, 4, 8];
const TESTLIB_PREFIX = /^(wrong answer|wrong output format|unexpected eof)\s+/;

export function programInteractor(
  runner: Runner,
  pipes: string,
  answerFor: (input: string) => string | undefined,
): Interactor {
  return {
    async side(input, answer) {
      const files = { input, answer: answerFor(input) ?? answer };
      const job = { input: '', files, arguments: ['input', RESULT_PATH, 'answer'], cpuSeconds: INTERACTOR_SECONDS };
      return (hear) => new PipedRun(runner, pipes, job, hear);
    },
    resultOf(ending) {
      const { verdict, detail, stderr } = classify({ ...ending, seconds: 0 }, runner.program);
      if (verdict === 'OK') return { kind: 'right' };
      const said = stderr.trim().split('\n').slice(-3).join(' ').slice(-300);
      // An uncaught exception exits with 1 too.
      const isRefusal = verdict === 'RE' && REFUSALS.includes(ending.code) && !runner.program.crash.what.test(stderr);
      return isRefusal
        ? { kind: 'wrong', reason: said.replace(TESTLIB_PREFIX, '') }
        : { kind: 'failed', reason: `${detail}${said && `: ${said}`}`, isCrash: ending.code !== GIVES_UP };
    },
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
        resolve({
          stop: 'none',
          code: CODES[kind],
          signal: 0,
          seconds: 0,
          megabytes: 0,
          leftChildren: false,
          stdout: '',
          stderr,
        });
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
