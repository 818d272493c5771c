// How a list ends whose length the input does not state: that is told by the items after it.

import type { Ending } from '../source.js';
import type { Tail } from './fields.js';
import { patternOf } from './spellings.js';
import type { Item } from './syntax.js';
import { isPrinted, NotationFault } from './syntax.js';

const isText = (item: Item): boolean =>
  item.kind === 'field' &&
  (item.domain.kind === 'letters'
    ? item.domain.alphabets[0].includes(' ')
    : item.domain.kind === 'pattern' && patternOf(item.name, item.domain.source, item.at).isText === true);

const isToken = (item: Item): boolean =>
  item.kind === 'literal' ||
  (item.kind === 'field' && !item.rows && !isText(item) && (!item.length || item.domain.kind === 'letters'));

const startsLine = (item: Item): boolean =>
  item.kind === 'repeat'
    ? !item.isInline
    : item.kind === 'field'
      ? item.rows !== undefined
      : ['line end', 'blank', 'graph'].includes(item.kind);

function firstLineOf(items: readonly Item[]): Item[] {
  const printed = items.filter(isPrinted);
  const end = printed.findIndex(startsLine);
  return end < 0 ? printed : printed.slice(0, end);
}

function sentinelOf(line: readonly Item[]): string[] {
  const end = line.findIndex(({ kind }) => kind !== 'literal');
  return line.slice(0, end < 0 ? undefined : end).flatMap((item) => (item.kind === 'literal' ? [item.token] : []));
}

/** Why nothing can follow an item on its line, if that is so. */
function whyLast(item: Item): string | undefined {
  if (item.kind !== 'field' || item.rows) return undefined;
  if (isText(item)) return 'text with spaces is the rest of its line';
  return item.domain.kind === 'letters' && mayBeEmpty(item) ? 'a word that may be empty must end its line' : undefined;
}

export function requireLastOnLine(item: Item, following: readonly Item[]): void {
  const [[next], reason] = [firstLineOf(following), whyLast(item)];
  if (next && reason) throw new NotationFault(`${reason}, so write ; before this`, next.at);
}

/** In a repeat on one line, the next time round follows whatever ends the body. */
export function requireInline(body: readonly Item[]): void {
  const last = body.findLast(isPrinted);
  if (last?.kind === 'choice') for (const kind of last.kinds) requireInline(kind.body);
  if (last?.kind !== 'field' && last?.kind !== 'repeat') return;
  const isOpen = last.length && 'min' in last.length && (last.kind === 'repeat' || last.domain.kind !== 'letters');
  const reason = isOpen ? 'a list with no stated length is the rest of its line' : whyLast(last);
  if (reason) throw new NotationFault(`${reason}, so repeat it with round brackets, as in n*(…)`, last.at);
}

/** For a list on one line. */
export function tailOf(following: readonly Item[]): Tail {
  const line = firstLineOf(following);
  const other = line.find((item) => !isToken(item));
  if (other)
    throw new NotationFault('after a list with no stated length, only single tokens may follow on its line', other.at);
  const sentinel = sentinelOf(line);
  return { spare: line.length, ending: sentinel.length === 1 ? { sentinel } : undefined };
}

/** For a repeat on one line. */
export function tokensIn(body: readonly Item[], at: number): number {
  const parts = body.filter(isPrinted);
  if (parts.every(isToken)) return parts.length;
  throw new NotationFault('with no stated count, each time round must have the same number of tokens', at);
}

/** What a reader must know of the first line of some items. */
export function startOf(items: readonly Item[]): Pick<Ending, 'isText' | 'mayBeEmpty'> {
  const first = items.find(isPrinted);
  if (first?.kind === 'repeat') return startOf(first.body);
  return first && (isText(first) || mayBeEmpty(first)) ? { isText: true, mayBeEmpty: mayBeEmpty(first) } : {};
}

/** For a repeat of lines. */
export function endingOf(body: readonly Item[], following: readonly Item[], isOutermost: boolean, at: number): Ending {
  const rest = following.filter(isPrinted);
  const start = rest.findIndex(({ kind }) => kind !== 'line end');
  const text = startOf(body);
  if (start < 0 && isOutermost) return { sentinel: [], ...text };
  if (rest[start]?.kind === 'blank' && !text.mayBeEmpty) return { sentinel: [], isBlankLine: true, ...text };
  const line = firstLineOf(rest.slice(Math.max(0, start)));
  const sentinel = sentinelOf(line);
  if (sentinel.length > 0) return { sentinel, isWholeLine: sentinel.length === line.length, ...text };
  throw new NotationFault(
    'with no stated count, a repeat must end the input, or be followed by fixed tokens or by blank, as in 1..9*(x:1..9); 0',
    at,
  );
}

function mayBeEmpty(item: Item): boolean {
  if (item.kind !== 'field') return false;
  if (item.domain.kind === 'pattern') return patternOf(item.name, item.domain.source, item.at).span[0] === 0;
  const least = item.length && 'min' in item.length ? item.length.min : undefined;
  return least?.kind === 'number' && least.value === 0;
}
