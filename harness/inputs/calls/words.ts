// A validator that takes a word of any length has left the statement's bound out, and a long word would break that.

import { constant, type Item } from '../../format/notation/syntax.js';
import { mapItems, wholeOf } from '../facts/rules.js';
import { allItems } from '../facts/seen.js';
import type { Probe } from '../learn/probe.js';
import { LONGEST_WORD } from './domains.js';
import type { Call, Trace } from './trace.js';

/** No statement allows a word of this length. */
const BEYOND_ANY_BOUND = 10_000_001;

const isOpenWord = (item: Item): item is Item & { kind: 'field' } =>
  item.kind === 'field' &&
  item.domain.kind === 'letters' &&
  !!item.length &&
  'min' in item.length &&
  !!item.length.max &&
  wholeOf(item.length.max) === LONGEST_WORD;

function withLongWord({ calls, text }: Trace, word: Call): string {
  const start = calls
    .slice(0, calls.indexOf(word))
    .reduce((sum, { before, token }) => sum + before.length + token.length, word.before.length);
  return text.slice(0, start) + word.token.padEnd(BEYOND_ANY_BOUND, word.token) + text.slice(start + word.token.length);
}

/** Such a word gets no longer than it is in the `known` legal inputs, whose calls must have their roles. */
export async function withUnlimitedWordsShort(
  layout: readonly Item[],
  known: readonly Trace[],
  probe: Pick<Probe, 'legalAmong'>,
): Promise<Item[]> {
  const longest = new Map<string, number>();
  for (const { name } of allItems(layout).filter(isOpenWord)) {
    const [found] = known
      .flatMap((trace) => trace.calls.filter(({ role }) => role.field === name).map((word) => ({ trace, word })))
      .sort((a, b) => b.word.token.length - a.word.token.length);
    if (found && (await probe.legalAmong([withLongWord(found.trace, found.word)])).length > 0)
      longest.set(name, found.word.token.length);
  }
  return mapItems(layout, (item) => {
    if (item.kind !== 'field' || !item.length || !('min' in item.length)) return item;
    const most = longest.get(item.name);
    return most ? { ...item, length: { ...item.length, max: constant(most, item.at) } } : item;
  });
}
