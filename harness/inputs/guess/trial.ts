// Tries notations on the oracle. One that crashes, hangs, reads on or leaves input unread was written for another format.

import { present } from '../../base/collections.js';
import { classify } from '../../exec/classify.js';
import { endsWell, type Host, type Program } from '../../exec/program.js';
import { runSome } from '../../exec/quickest.js';
import { Runner } from '../../exec/runner.js';
import { draw } from '../../format/drawer.js';
import { compileNotation } from '../../format/notation/compile.js';
import { streamOf } from '../../format/random.js';
import { placesFrom } from '../../format/schedule.js';
import { clamp } from '../../format/tape.js';
import { compareInputs, trimLines } from '../../model/case.js';
import type { Outcome } from '../../model/verdict.js';
import { definedInputs } from '../defined.js';
import { type Example, unlessRefused } from '../facts/facts.js';
import { type Standing, withSampleFacts } from '../facts/inputs.js';
import type { TakesMore } from './ending.js';
import type { Reading } from './reading.js';
import { readingAtOnce, readingBeyond, readingOf } from './reading.js';

const TRIED = { cases: 10, samples: 3, seconds: 1 };
/** Once runs have taken `afterSeconds` in all, each gets only so many `times` as long as the slowest sample, or `least`. */
const HURRIED = { afterSeconds: 2, times: 4, least: 0.1 };
/** Past these shares of its cases, a notation is given up. A crash may only be of a value that the problem rules out. */
const MOST = { readsOn: 0.15, crashes: 0.75 };
/** A program may well stop reading once it knows the answer. */
const UNREAD_WEIGHT = 0.5;

/** A later notation is less likely, so it must do this much better. */
const MARGIN = 0.15;
/** From this doubt on, the oracle does not confirm a proposal, though it may not refute it either. */
export const UNCONFIRMED = 0.5;

/** A guess from the samples, or a reading of a statement. */
export interface Proposal extends Pick<Standing, 'reading'> {
  readonly notation: string;
}

export class Trial {
  private readonly runner: Runner;
  private onSamples: Reading[] = [];
  private samples: readonly string[] = [];
  private hurriedSeconds: number | undefined;
  private spentSeconds = 0;

  constructor(
    host: Host,
    private readonly oracle: Program,
  ) {
    this.runner = new Runner(host, oracle);
  }

  async learn(samples: readonly string[]): Promise<void> {
    this.samples = samples.slice(0, TRIED.samples);
    for (const text of this.samples) this.onSamples.push(await readingOf(this.runner, text));
  }

  /** The proposal that suits the oracle best, if any does. The likeliest comes first. */
  async choose<T extends Proposal>(
    proposals: Iterable<T>,
    samples: readonly Example[],
  ): Promise<{ chosen: T; doubt: number } | undefined> {
    let likeliest: T | undefined;
    let best: { chosen: T; doubt: number } | undefined;
    for (const proposal of proposals) {
      likeliest ??= proposal;
      const doubt = await this.doubtOf(proposal, (best?.doubt ?? Infinity) - MARGIN);
      if (doubt + MARGIN < (best?.doubt ?? Infinity)) best = { chosen: proposal, doubt };
      if (best && best.doubt <= MARGIN) break;
    }
    // An oracle that few inputs suit may still take those that are like the samples.
    if (best || !likeliest || samples.length === 0 || casesOf(likeliest.notation).length === 0) return best;
    return (await this.answersNear(likeliest.notation, samples)) ? { chosen: likeliest, doubt: 1 } : undefined;
  }

  /** From 0, for a proposal that nothing speaks against. Infinite for one that is given up, or that comes to `toBeat`. */
  private async doubtOf({ notation, reading: stated }: Proposal, toBeat: number): Promise<number> {
    const texts = casesOf(notation);
    // With no sample, the least case shows how far the program reads anyway. It may take in its whole input at once.
    let usual =
      this.onSamples.length > 0 ? Math.max(...this.onSamples.map(({ beyond = Infinity }) => beyond)) : undefined;
    const readsAll = this.onSamples.every(({ leavesLastToken }) => leavesLastToken === false);
    const watch = this.onSamples.length === 0 ? readingOf : readsAll ? readingAtOnce : readingBeyond;
    const seen = { crashes: 0, readsOn: 0, unread: 0 };
    const doubt = (): number => (seen.crashes + seen.readsOn + UNREAD_WEIGHT * seen.unread) / texts.length;
    for (const [at, input] of (stated ? texts.toSorted(compareInputs) : texts).entries()) {
      const { verdict, stderr } = await this.screen(input);
      // A statement's bounds may be too much for a brute force, and then so are the larger cases that follow.
      if (stated && (verdict === 'TLE' || verdict === 'MLE')) {
        if (at === 0) return UNCONFIRMED;
        break;
      }
      const reading = verdict === 'OK' ? await watch(this.runner, input) : undefined;
      usual ??= reading?.beyond;
      // An oracle that objects to the values has read them, so that counts for little.
      if (!reading) seen.crashes += /assert/i.test(stderr) ? MARGIN : 1;
      else if ((reading.beyond ?? 0) > (usual ?? Infinity)) seen.readsOn++;
      else if (readsAll && reading.leavesLastToken) seen.unread++;
      if (seen.readsOn > MOST.readsOn * texts.length || seen.crashes > MOST.crashes * texts.length) return Infinity;
      if (doubt() > toBeat) return Infinity;
    }
    return texts.length === 0 ? Infinity : doubt();
  }

  /** Whether it answers some input that does only what the samples do. */
  private async answersNear(notation: string, samples: readonly Example[]): Promise<boolean> {
    const inputs = withSampleFacts(
      definedInputs('', { format: notation }),
      '',
      { text: notation, isGuessed: true },
      samples,
    );
    const drawn = new Set(
      present(await inputs.draw('', 'small', placesFrom(0, 3 * TRIED.cases))).map(({ text }) => text),
    );
    for (const text of [...drawn].slice(0, TRIED.cases))
      if (!samples.some(({ input }) => trimLines(input) === text) && (await this.screen(text)).verdict === 'OK')
        return true;
    return false;
  }

  takesMore: TakesMore = async (sample, longer) => {
    const [before, after] = [await this.answerTo(sample), await this.answerTo(longer)];
    return before !== undefined && after !== undefined && before !== after;
  };

  private async patience(): Promise<number> {
    if (this.spentSeconds < HURRIED.afterSeconds || this.samples.length === 0) return TRIED.seconds;
    for (const sample of this.hurriedSeconds === undefined ? this.samples : []) {
      const { seconds } = await this.run(sample);
      this.hurriedSeconds = clamp(HURRIED.times * seconds, this.hurriedSeconds ?? HURRIED.least, TRIED.seconds);
    }
    return this.hurriedSeconds ?? TRIED.seconds;
  }

  /** Only a run that ends well is taken from a warm runner. */
  private async screen(input: string): Promise<Pick<Outcome, 'verdict' | 'stderr'>> {
    const seconds = await this.patience();
    const [run] = await runSome(this.runner, [{ input }], { seconds });
    const { kind, ending } = run;
    this.spentSeconds += run.kind === 'output' ? run.seconds : kind === 'stuck' ? seconds : 0;
    if (kind === 'output') return { verdict: 'OK', stderr: '' };
    if (ending) return classify(ending, this.oracle);
    return kind === 'stuck' ? { verdict: 'TLE', stderr: '' } : this.run(input);
  }

  /** One brief run of the oracle. */
  async run(input: string): Promise<Outcome> {
    const ending = await this.runner.fresh({ input, cpuSeconds: TRIED.seconds });
    const outcome = classify(ending, this.oracle);
    return endsWell(ending) ? { ...outcome, verdict: 'OK' } : outcome;
  }

  private async answerTo(input: string): Promise<string | undefined> {
    const { verdict, actual } = await this.run(input);
    return verdict === 'OK' ? actual : undefined;
  }

  close(): void {
    this.runner.close();
  }
}

/** None for a notation that nothing can satisfy. */
function casesOf(notation: string): string[] {
  const format = compileNotation(notation);
  const random = streamOf('guess');
  const drawn = unlessRefused(() => placesFrom(0, 3 * TRIED.cases).map(() => draw(format, random, 'small').text));
  return [...new Set(drawn)].slice(0, TRIED.cases);
}

export async function usingTrial<T>(host: Host, oracle: Program, work: (trial: Trial) => Promise<T>): Promise<T> {
  const trial = new Trial(host, oracle);
  try {
    return await work(trial);
  } finally {
    trial.close();
  }
}
