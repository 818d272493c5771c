import { groupBy } from '../../base/collections.js';
import { digest } from '../../bundle.js';
import { SHRINK_SEED } from '../../shrink/shrink.js';
import type { GeneratorProgram } from './generator-program.js';

/** Generated cases that are kept, since shrinking draws the same ones for every finding. */
const MOST_KEPT_BYTES = 16 * 2 ** 20;

/** One run of one generator. */
interface Turn {
  readonly generator: GeneratorProgram;
  readonly words: readonly string[];
}

/** Generators count their seeds from here. Shrinking counts from 1, as a shell loop does. */
const firstSeed = (seed: string): number => (seed === SHRINK_SEED ? 0 : Number.parseInt(digest(seed).slice(0, 7), 16));

export const withSeed = (words: readonly string[], seed: number): string[] =>
  (words.some((word) => word.includes('{seed}')) ? words : ['{seed}', ...words]).map((word) =>
    word.replaceAll('{seed}', String(seed)),
  );

/** A problem's generators, which take turns. */
export class Generators {
  private readonly kept = new Map<number, string | undefined>();
  private keptBytes = 0;
  /** What warm runners printed: in the latest draw of the search, and, by its digest, in any draw for shrinking. */
  private readonly unconfirmed = { latest: new Map<string, Turn>(), shrinking: new Map<string, Turn>() };

  constructor(
    private readonly all: readonly (GeneratorProgram | undefined)[],
    private readonly stopped: () => boolean,
    private readonly words: readonly string[] = [],
  ) {}

  /** A negative rank is for a larger lane that has no validator to make its cases, and has seeds of its own. */
  async generate(seed: string, ranks: readonly number[]): Promise<(string | undefined)[]> {
    const { all, kept, unconfirmed } = this;
    const isKept = seed === SHRINK_SEED;
    const first = firstSeed(seed);
    const texts = ranks.map((rank) => (isKept ? kept.get(rank) : undefined));
    const wanted = [...ranks.keys()].filter((at) => all.length > 0 && !(isKept && kept.has(ranks[at])));
    if (!isKept) unconfirmed.latest.clear();
    const wordsAt = (at: number): string[] =>
      withSeed(
        this.words,
        (ranks[at] < 0 ? 2 ** 30 : 1) + ((first + Math.floor(Math.abs(ranks[at]) / all.length)) % 2 ** 30),
      );
    for (const [generator, places] of groupBy(wanted, (at) => all[Math.abs(ranks[at]) % all.length])) {
      if (!generator) continue;
      const calls = places.map(wordsAt);
      for (let next = 0; next < places.length && !this.stopped(); ) {
        for (const printed of await generator.printSome(calls.slice(next))) {
          const [at, words] = [places[next], calls[next++]];
          texts[at] = printed?.text;
          if (isKept) this.keep(ranks[at], printed?.text);
          if (!printed?.isUnconfirmed) continue;
          if (isKept) unconfirmed.shrinking.set(digest(printed.text), { generator, words });
          else unconfirmed.latest.set(printed.text, { generator, words });
        }
      }
    }
    return texts;
  }

  /** False for a text that a warm runner printed and a fresh process does not. */
  async confirm(text: string): Promise<boolean> {
    const { latest, shrinking } = this.unconfirmed;
    const key = digest(text);
    const turn = latest.get(text) ?? shrinking.get(key);
    if (turn && !(await turn.generator.confirm(turn.words, text))) {
      this.kept.clear();
      this.keptBytes = 0;
      return false;
    }
    latest.delete(text);
    shrinking.delete(key);
    return true;
  }

  private keep(rank: number, text: string | undefined): void {
    if (this.keptBytes >= MOST_KEPT_BYTES) return;
    this.kept.set(rank, text);
    this.keptBytes += 100 + (text?.length ?? 0);
  }
}
