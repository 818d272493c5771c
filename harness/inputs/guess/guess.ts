// From samples to notations: the frames that read them, and a frame with the facts that are likely to be rules.

import { leastBy, present } from '../../base/collections.js';
import { parseNotation } from '../../format/notation/parse.js';
import { printNotation } from '../../format/notation/print.js';
import type { Item } from '../../format/notation/syntax.js';
import { CHANCES } from '../facts/fact.js';
import { type Example, factsOf, readsAll, unlessRefused, withFactsAsBounds } from '../facts/facts.js';
import { allItems } from '../facts/seen.js';
import { withBlankLines } from './blank-lines.js';
import { type Ending, withoutLastLine } from './ending.js';
import { Frame, literalOf } from './frame.js';
import { namesFor, renamed } from './names.js';
import { outlinesOf } from './outlines.js';
import type { Read } from './reads/read.js';

/** What a sentinel adds to a frame's cost, and what passing over a graph does. */
const COSTS = { sentinel: 1, noGraph: 4 };

interface Costed {
  readonly text: string;
  readonly cost: number;
}

function framesWithin(texts: readonly string[], isOpen: boolean): (Costed & { isOpen: boolean })[] {
  return outlinesOf(texts, isOpen).flatMap(({ lines, cost }) => {
    const last = lines[lines.length - 1];
    return [true, false].map((findsGraphs) => {
      const frame = new Frame(lines, texts, findsGraphs);
      const { text } = frame;
      return {
        text,
        cost: cost + frame.extraCost + (findsGraphs ? 0 : COSTS.noGraph),
        isOpen: last.kind === 'repeat' && last.size === 'unstated',
      };
    });
  });
}

function framesBefore(sentinel: readonly string[], texts: readonly string[]): Costed[] {
  return framesWithin(texts.map(withoutLastLine), true)
    .filter(({ isOpen }) => isOpen)
    .map(({ text, cost }) => ({ text: `${text}; ${sentinel.map(literalOf).join(' ')}`, cost: cost + COSTS.sentinel }));
}

/** What a format is guessed from. */
export interface Clues {
  readonly samples: readonly Example[];
  /** What each program reads its input into. Of two that name as many fields, the first has its way. */
  readonly programs: readonly (readonly Read[])[];
}

/** The frame with the names of the program that lines up best, and whether that names every field. */
function named(frame: readonly Item[], programs: Clues['programs']): { items: readonly Item[]; isWhole: boolean } {
  const counted = [...programs, []].map((reads) => ({ reads, count: namesFor(frame, reads).size }));
  const { reads, count } = leastBy(counted, (each) => -each.count);
  const fields = allItems(frame).filter(({ kind }) => kind === 'field');
  return { items: parseNotation(printNotation(renamed(frame, reads))), isWhole: count === fields.length };
}

/** One sample can be read in many ways. Its layout is sure if it is plain, or if a program reads it field by field. */
export function isLayoutSure(notation: string, { samples, programs }: Clues): boolean {
  const items = parseNotation(notation);
  const lengths = allItems(items).flatMap((item) =>
    item.kind === 'field' || item.kind === 'repeat' ? present([item.length]) : [],
  );
  const isPlain = lengths.length < 2 && lengths.every((length) => !('kind' in length) || length.kind !== 'number');
  return samples.length > 1 || isPlain || named(items, programs).isWhole;
}

/** The frames that read every sample, the likeliest first. Those that a program reads field by field go before all. */
export function framesOf({ samples, programs }: Clues, { isOpen, sentinel }: Ending): (readonly Item[])[] {
  const texts = samples.map(({ input }) => input);
  const all = [...framesWithin(texts, isOpen), ...(sentinel ? framesBefore(sentinel, texts) : [])];
  const frames = new Set(all.sort((a, b) => a.cost - b.cost).map(({ text }) => text));
  const fitting = present([...frames].map((text) => unlessRefused(() => parseNotation(text))))
    .filter((items) => readsAll(items, texts))
    .map((items) => named(items, programs));
  return fitting.sort((a, b) => Number(b.isWhole) - Number(a.isWhole)).map(({ items }) => items);
}

export function guessOf(frame: readonly Item[], samples: readonly Example[]): string {
  const texts = samples.map(({ input }) => input);
  const firm = factsOf(frame, samples).filter(({ chance }) => chance >= CHANCES.firm);
  return printNotation(withBlankLines(withFactsAsBounds(frame, firm, texts), texts));
}
