// Tries guesses on the oracle. One that crashes, hangs, reads on or leaves input unread was written for another format.

import { present } from '../../base/collections.js';
import { endsWell, type Host, type Program } from '../../exec/program.js';
import { Runner } from '../../exec/runner.js';
import { draw } from '../../format/drawer.js';
import { compileNotation } from '../../format/notation/compile.js';
import { streamOf } from '../../format/random.js';
import { placesFrom } from '../../format/schedule.js';
import { trimLines } from '../../model/case.js';
import { definedInputs } from '../defined.js';
import { type Example, unlessRefused } from '../facts/facts.js';
import { withSampleFacts } from '../facts/inputs.js';
import { endingOf, type TakesMore } from './ending.js';
import { type Clues, framesOf, guessOf } from './guess.js';
import type { Reading } from './reading.js';
import { readingOf, withUnreadCounted } from './reading.js';

const TRIED = { guesses: 8, cases: 10, samples: 3, seconds: 1 };
/** Past these shares of its cases, a guess is given up. A crash may only be of a value that the problem rules out. */
const MOST = { readsOn: 0.15, crashes: 0.75 };
/** A program may well stop reading once it knows the answer. */
const UNREAD_WEIGHT = 0.5;

/** A later guess is less likely, so it must do this much better. */
const MARGIN = 0.15;

class Trial {
  private readonly plain: Runner;
  private readonly watched: Runner;
  private onSamples: Reading[] = [];

  constructor(host: Host, oracle: Program) {
    this.plain = new Runner(host, oracle);
    this.watched = new Runner(host, withUnreadCounted(oracle));
  }

  async learn(samples: readonly string[]): Promise<void> {
    for (const text of samples.slice(0, TRIED.samples)) this.onSamples.push(await readingOf(this.watched, text));
  }

  /** From 0, for a guess that nothing speaks against. Infinite for one that is given up. */
  async doubtOf(notation: string): Promise<number> {
    const texts = casesOfGuess(notation);
    const usual = this.onSamples.reduce((most, { beyond = Infinity }) => Math.max(most, beyond), 0);
    const readsAll = this.onSamples.every(({ leavesLastToken }) => leavesLastToken === false);
    const seen = { crashes: 0, readsOn: 0, unread: 0 };
    for (const input of texts) {
      const ending = await this.plain.fresh({ input, cpuSeconds: TRIED.seconds });
      const reading = endsWell(ending) ? await readingOf(this.watched, input) : undefined;
      // An oracle that objects to the values has read them, so that counts for little.
      if (!reading) seen.crashes += /assert/i.test(ending.stderr) ? MARGIN : 1;
      else if ((reading.beyond ?? 0) > usual) seen.readsOn++;
      else if (readsAll && reading.leavesLastToken) seen.unread++;
      if (seen.readsOn > MOST.readsOn * texts.length || seen.crashes > MOST.crashes * texts.length) return Infinity;
    }
    return texts.length === 0 ? Infinity : (seen.crashes + seen.readsOn + UNREAD_WEIGHT * seen.unread) / texts.length;
  }

  /** Whether it answers some input that does only what the samples do. */
  async answersNear(notation: string, samples: readonly Example[]): Promise<boolean> {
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
      if (!samples.some(({ input }) => trimLines(input) === text) && (await this.answerTo(text)) !== undefined)
        return true;
    return false;
  }

  takesMore: TakesMore = async (sample, longer) => {
    const [before, after] = [await this.answerTo(sample), await this.answerTo(longer)];
    return before !== undefined && after !== undefined && before !== after;
  };

  private async answerTo(input: string): Promise<string | undefined> {
    const ending = await this.plain.fresh({ input, cpuSeconds: TRIED.seconds });
    return endsWell(ending) ? ending.stdout : undefined;
  }

  close(): void {
    this.plain.close();
    this.watched.close();
  }
}

/** None for a guess that nothing can satisfy. */
function casesOfGuess(notation: string): string[] {
  const format = compileNotation(notation);
  const random = streamOf('guess');
  const drawn = unlessRefused(() => placesFrom(0, 3 * TRIED.cases).map(() => draw(format, random, 'small').text));
  return [...new Set(drawn)].slice(0, TRIED.cases);
}

/** The guess that suits the oracle best, if any does. With no oracle it is the likeliest. */
export async function chooseGuess(clues: Clues, host: Host, oracle: Program | undefined): Promise<string | undefined> {
  const { samples } = clues;
  const texts = samples.map(({ input }) => input);
  const trial = oracle && new Trial(host, oracle);
  let best: { notation?: string; doubt: number } = { doubt: Infinity };
  try {
    await trial?.learn(texts);
    const frames = framesOf(clues, await endingOf(texts, trial?.takesMore)).slice(0, TRIED.guesses);
    for (const frame of frames) {
      const notation = guessOf(frame, samples);
      const doubt = (await trial?.doubtOf(notation)) ?? 0;
      if (doubt + MARGIN < best.doubt) best = { notation, doubt };
      if (best.doubt <= MARGIN) break;
    }
    // An oracle that few inputs suit may still take those that are like the samples.
    const likeliest = !best.notation && frames.length > 0 && guessOf(frames[0], samples);
    if (likeliest && casesOfGuess(likeliest).length > 0 && (await trial?.answersNear(likeliest, samples)))
      return likeliest;
  } finally {
    trial?.close();
  }
  return best.notation;
}
