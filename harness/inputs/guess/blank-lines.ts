// A program may count on the empty lines that every sample has, so drawn cases have them too.

import { parseNotation } from '../../format/notation/parse.js';
import type { Item } from '../../format/notation/syntax.js';
import { parse } from '../../format/reader.js';
import { trimLines } from '../../model/case.js';
import { formatOfTree, unlessRefused } from '../facts/facts.js';

/** How many empty lines stand before each line that holds something. */
const gapsIn = (text: string): number[] => [...trimLines(text).matchAll(/(\n*)[^\n]+\n/g)].map(([, gap]) => gap.length);

/** How many of the samples' empty lines the tree prints. Undefined if it prints one that they lack. */
function gapsPrinted(items: readonly Item[], texts: readonly string[]): number | undefined {
  return unlessRefused(() => {
    const format = formatOfTree(items);
    const pairs = texts.flatMap((text) => {
      const own = gapsIn(text);
      return gapsIn(parse(format, text, false).text).map((gap, at) => [gap, own[at]]);
    });
    return pairs.every(([gap, own]) => gap <= own) ? pairs.reduce((sum, [gap]) => sum + gap, 0) : undefined;
  });
}

/** The tree with one more empty line, at each place where a line starts. */
function* withOneMore(items: readonly Item[]): Iterable<Item[]> {
  const [blank, lineEnd] = parseNotation('blank; x:1..1');
  for (const [at, item] of items.entries()) {
    if (at === 0 || items[at - 1].kind === 'line end') yield items.toSpliced(at, 0, blank, lineEnd);
    if (item.kind !== 'repeat' || item.isInline) continue;
    for (const body of [...withOneMore(item.body), [...item.body, lineEnd, blank]])
      yield items.with(at, { ...item, body });
  }
}

export function withBlankLines(items: readonly Item[], texts: readonly string[]): readonly Item[] {
  const wanted = texts.flatMap(gapsIn).reduce((sum, gap) => sum + gap, 0);
  const printed = wanted > 0 ? gapsPrinted(items, texts) : undefined;
  if (printed === undefined || printed === wanted) return items;
  let best = { items, printed };
  for (const tried of withOneMore(items)) {
    const more = gapsPrinted(tried, texts) ?? 0;
    if (more > best.printed) best = { items: tried, printed: more };
  }
  return best.items === items ? items : withBlankLines(best.items, texts);
}
