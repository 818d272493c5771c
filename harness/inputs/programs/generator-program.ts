import { Budget } from '../../base/clock.js';
import { classify } from '../../exec/classify.js';
import type { WarmRunner } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import { withLastNewline } from '../../model/case.js';
import type { FaultLog } from '../../model/fault.js';

export const HELPER_SECONDS = 20;
/** A generator that takes longer than this gains nothing from a warm runner. */
const QUICK_SECONDS = 0.5;
/** The share of its warm time that goes to repeating some cases in a fresh process. */
const CHECK_SHARE = 0.1;
/** Under a program's last runner of these names, no case can leave anything to the next. */
const ISOLATING: readonly WarmRunner['name'][] = ['fork', 'loader'];
/** A random generator that prints one text this often in a row takes its seed from something that a fork shares. */
const SUSPECT_REPEATS = 8;

/** How runtimes say that standard input was empty. */
const READ_NOTHING =
  /EOFError|NoSuchElementException|invalid literal .*''|NumberFormatException: .*null|ParseIntError.*Empty/;

/** With no `crash`, it ended well and printed nothing. */
function whyFailed(crash: string | undefined, stderr: string): string {
  const lines = stderr.trim().split('\n');
  const message = (lines.findLast((line) => /error|exception|panic/i.test(line)) ?? lines[lines.length - 1])
    .trim()
    .slice(0, 200);
  const said = message && ` (it says: ${message})`;
  if (!crash)
    return `it printed nothing${said}. A generator must print its input on standard output, and not to a file`;
  return `${crash}${said}${READ_NOTHING.test(stderr) ? '. A generator gets its seed as an argument, and nothing on standard input' : ''}`;
}

export interface Printed {
  readonly text: string;
  /** Whether a fresh process has yet to print the same. */
  readonly isUnconfirmed: boolean;
}

/** A program that prints inputs. It runs warm for as long as it prints what a fresh process does. */
export class GeneratorProgram {
  /** Its longest run that ended. It is infinite if its first run did not, and it is then not run again. */
  private slowest: number | undefined;
  /** One that hangs on some seeds gets little more time than its other seeds need. */
  private hasTimedOut = false;
  /** Two fresh runs with one seed differ, so no warm run can be compared with one. */
  private isRandom = false;
  private hasFailed = false;
  private owedSeconds = 0;

  constructor(
    private readonly name: string,
    private readonly runner: Runner,
    private readonly faults: FaultLog,
    /** One that writes to a file prints nothing, which is an input only where a sample is empty too. */
    private readonly mayPrintNothing: boolean,
  ) {}

  private isInput = (text: string): boolean => this.mayPrintNothing || /\S/.test(text);

  async printFresh(words: readonly string[]): Promise<string | undefined> {
    const { slowest, runner } = this;
    if (slowest === Infinity) return undefined;
    const cpuSeconds = Math.min(HELPER_SECONDS, this.hasTimedOut ? 1 + 4 * (slowest ?? 0) : Infinity);
    const ending = await runner.fresh({ input: '', cpuSeconds, arguments: words });
    const isStuck = ending.stop === 'time' || ending.stop === 'asleep';
    this.hasTimedOut ||= isStuck;
    this.slowest = isStuck ? (slowest ?? Infinity) : Math.max(slowest ?? 0, ending.seconds);
    const { verdict, detail, actual, stderr } = classify({ ...ending, seconds: 0 }, runner.program);
    if (verdict === 'OK' && this.isInput(actual)) return withLastNewline(actual);
    const reason = `${[this.name, ...words].join(' ')} failed: ${whyFailed(verdict === 'OK' ? undefined : detail, stderr)}`;
    this.faults.add({ who: 'generator', code: isStuck ? 'timed-out' : 'failed', reason, input: '' });
    return undefined;
  }

  /** What it prints for the first of these lists of arguments. It may be none, when it has just changed its runner. */
  async printSome(calls: readonly (readonly string[])[]): Promise<(Printed | undefined)[]> {
    const fresh = async (): Promise<[Printed | undefined]> => {
      const text = await this.printFresh(calls[0]);
      return [text === undefined ? undefined : { text, isUnconfirmed: false }];
    };
    if (this.slowest === undefined || this.slowest > QUICK_SECONDS || this.hasTimedOut) return fresh();
    const working = new Budget();
    const results = await this.runner.warmCalls(
      calls.map((words) => ({ input: '', arguments: words })),
      1 + 4 * this.slowest,
    );
    if (results.length === 0) return fresh();
    const texts = results.map((result) =>
      result.kind === 'output' && this.isInput(result.stdout) ? withLastNewline(result.stdout) : undefined,
    );
    const isSound = this.isRandom ? this.varies(texts) : await this.spotCheck(calls, texts, working.used);
    if (!isSound) return [];
    const printed: (Printed | undefined)[] = [];
    for (const [at, text] of texts.entries()) {
      // Only a fresh process can say why a seed gives nothing. Once that is known, a crash on it needs no second look.
      if (text === undefined && (results[at].kind === 'stuck' || !this.hasFailed)) {
        const again = await this.printFresh(calls[at]);
        this.hasFailed = again === undefined;
        if (again !== undefined && results[at].kind !== 'stuck') this.runner.stepDown();
        return [...printed, again === undefined ? undefined : { text: again, isUnconfirmed: false }];
      }
      printed.push(text === undefined ? undefined : { text, isUnconfirmed: !this.isRandom });
    }
    return printed;
  }

  /** Whether a fresh process prints this text too. If not, the generator gives up the runner that printed it. */
  async confirm(words: readonly string[], text: string): Promise<boolean> {
    const fresh = await this.printFresh(words);
    if (fresh === text) return true;
    const { runner } = this;
    const { warm } = runner.program;
    this.isRandom ||= fresh !== (await this.printFresh(words));
    const isolating = warm.findLastIndex(({ name }) => ISOLATING.includes(name));
    runner.stepDown(this.isRandom ? (isolating < 0 ? warm.length : isolating) : runner.level + 1);
    this.owedSeconds = 0;
    return false;
  }

  /** The last case of a batch is repeated, since leaked state has had the longest to build up there. */
  private async spotCheck(
    calls: readonly (readonly string[])[],
    texts: readonly (string | undefined)[],
    seconds: number,
  ): Promise<boolean> {
    const last = texts.findLastIndex((text) => text !== undefined);
    this.owedSeconds += CHECK_SHARE * seconds;
    if (last < 0 || this.owedSeconds < 0) return true;
    const checking = new Budget();
    const agrees = await this.confirm(calls[last], texts[last] as string);
    // A batch of one shows no leak, so the next batch is checked too.
    if (agrees && last > 0) this.owedSeconds -= checking.used;
    return agrees;
  }

  private varies(texts: readonly (string | undefined)[]): boolean {
    if (texts.length < SUSPECT_REPEATS || new Set(texts).size > 1) return true;
    this.runner.stepDown();
    return false;
  }
}
