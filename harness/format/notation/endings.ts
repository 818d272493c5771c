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

/** A line of text is the rest of its line. */
export function requireLastOnLine(item: Item, following: readonly Item[]): void {
  const [next] = firstLineOf(following);
  if (next && isText(item) && !(item.kind === 'field' && item.rows))
    throw new NotationFault('text with spaces is the rest of its line, so write ; before this', next.at);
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

/** For a repeat of lines. */
export function endingOf(body: readonly Item[], following: readonly Item[], isOutermost: boolean, at: number): Ending {
  const rest = following.filter(isPrinted);
  const start = rest.findIndex(({ kind }) => kind !== 'line end');
  const [first] = body.filter(isPrinted);
  const keepsBlankLines = first !== undefined && isText(first) && mayBeEmpty(first);
  if (start < 0 && isOutermost) return { sentinel: [], keepsBlankLines };
  if (rest[start]?.kind === 'blank' && !keepsBlankLines) return { sentinel: [], isBlankLine: true };
  const line = firstLineOf(rest.slice(Math.max(0, start)));
  const sentinel = sentinelOf(line);
  if (sentinel.length > 0) return { sentinel, isWholeLine: sentinel.length === line.length, keepsBlankLines };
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
