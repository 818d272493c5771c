// From samples to notations: the frames that read them, and a frame with the facts that are likely to be rules.

import { present } from '../../base/collections.js';
import { parseNotation } from '../../format/notation/parse.js';
import { printNotation } from '../../format/notation/print.js';
import type { Item } from '../../format/notation/syntax.js';
import { CHANCES } from '../facts/fact.js';
import { type Example, factsOf, readsAll, unlessRefused, withFactsAsBounds } from '../facts/facts.js';
import { withBlankLines } from './blank-lines.js';
import { type Ending, withoutLastLine } from './ending.js';
import { Frame, literalOf } from './frame.js';
import { outlinesOf } from './outlines.js';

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

/** The frames that read every one of these inputs, the likeliest first. */
export function framesOf(texts: readonly string[], { isOpen, sentinel }: Ending): (readonly Item[])[] {
  const all = [...framesWithin(texts, isOpen), ...(sentinel ? framesBefore(sentinel, texts) : [])];
  const frames = new Set(all.sort((a, b) => a.cost - b.cost).map(({ text }) => text));
  return present([...frames].map((text) => unlessRefused(() => parseNotation(text)))).filter((items) =>
    readsAll(items, texts),
  );
}

export function guessOf(frame: readonly Item[], samples: readonly Example[]): string {
  const texts = samples.map(({ input }) => input);
  const firm = factsOf(frame, samples).filter(({ chance }) => chance >= CHANCES.firm);
  return printNotation(withBlankLines(withFactsAsBounds(frame, firm, texts), texts));
}
