// Asks validators about what a notation draws.

import { Budget } from '../../base/clock.js';
import { present } from '../../base/collections.js';
import { draw } from '../../format/drawer.js';
import { printNotation } from '../../format/notation/print.js';
import type { Item } from '../../format/notation/syntax.js';
import { streamOf } from '../../format/random.js';
import { formatOfTree, unlessRefused } from '../facts/facts.js';
import { acceptedBy, type Validator } from '../validators.js';

/** One question holds about this many characters at the most, so that of long inputs it holds one. */
const QUESTION_LENGTH = 100_000;
/** This many legal draws must be expected, before none is taken for a "no". */
const CONVINCING = 4;
/** Enough for a draw to reach its largest size. A notation that needs more is taken to have no input. */
const ATTEMPTS = 28;
const MOST_TRIES = 40;
const MEDIUM_DRAWS = 12;

export class Probe {
  /** The share of draws that are legal, for all that is known. */
  legalShare = 1;
  budget: Budget;

  constructor(
    private readonly validators: readonly Validator[],
    seconds: number,
  ) {
    this.budget = new Budget(seconds);
  }

  /** How many draws make a fair question. */
  get tries(): number {
    return Math.min(MOST_TRIES, Math.ceil(CONVINCING / Math.max(this.legalShare, 1 / MOST_TRIES)));
  }

  isConvincing(refused: number): boolean {
    return refused * this.legalShare >= CONVINCING / 2;
  }

  /** Up to `count` distinct small inputs that are wanted. There are none if the notation cannot be satisfied. */
  draw(items: readonly Item[], count: number, isWanted: (text: string) => boolean = () => true): string[] {
    const texts = new Set<string>();
    const random = streamOf(printNotation(items));
    unlessRefused(() => {
      const format = formatOfTree(items);
      for (let tries = 0, length = 0; texts.size < count && tries < 12 * count && length < QUESTION_LENGTH; tries++) {
        const { text } = draw(format, random, 'small', { attempts: ATTEMPTS });
        length += text.length;
        if (isWanted(text)) texts.add(text);
      }
    });
    return [...texts];
  }

  /** The share of legal ones among a few medium draws, which break rules that small draws keep by luck. */
  async mediumShareOf(items: readonly Item[]): Promise<number> {
    const random = streamOf(printNotation(items));
    const texts = unlessRefused(() => {
      const format = formatOfTree(items);
      return Array.from({ length: MEDIUM_DRAWS }, () => draw(format, random, 'medium', { attempts: ATTEMPTS }).text);
    });
    return (await this.legalAmong(texts ?? [])).length / MEDIUM_DRAWS;
  }

  async legalAmong(texts: readonly string[]): Promise<string[]> {
    const cases = texts.map((text) => ({ text, value: text }));
    return present(await acceptedBy(this.validators, cases)).map(({ text }) => text);
  }

  async acceptsAny(texts: readonly string[]): Promise<boolean> {
    if (texts.length === 0) return false;
    // Most questions are settled by the first.
    return (await this.legalAmong(texts.slice(0, 1))).length > 0 || (await this.legalAmong(texts.slice(1))).length > 0;
  }

  async measure(items: readonly Item[]): Promise<void> {
    const texts = this.draw(items, MOST_TRIES);
    this.legalShare = (await this.legalAmong(texts)).length / Math.max(1, texts.length);
  }
}
