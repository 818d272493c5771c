// Makes arrays longer. An array keeps its length where the program depends on that, or would leave the new items unset.

import { constantOf } from './constants.js';
import { arraysIn, bracketsAfter, type DeclaredArray, statementStart } from './declarations.js';
import { isName, isNumber, placesIn, type Span, type Tokens } from './tokens.js';

/** By the number of dimensions, the factors to try for each length. The first makes up for a missing digit. */
const FACTORS = [[10, 4, 2, 1], [10, 2, 1], [2, 1], [1]];
/** Each length also grows by this many items, for an array that is short by one. */
const SPARE = 2;
const MEGABYTE = 2 ** 20;
/** The most that arrays may grow. Memory that is never touched costs nothing, but a cleared array is touched in full. */
const MOST_GROWTH = { all: 512 * MEGABYTE, global: 128 * MEGABYTE, touched: 16 * MEGABYTE };
const PLAIN_TYPE = /^(static|const|(un)?signed|int|long|short|char|bool|float|double|ll|lld|LL|\w+_t|\*)$/;
const TAKES_WHOLE = /^(c?r?begin|c?r?end|s?size|swap|all|ALL|decltype|typeof|mem(cpy|move|cmp))$/;
const SETS_RANGE = /^(fill(_n)?|iota|copy(_n)?|memset|bzero)$/;
const READS_INTO = /^(fgets|fread|read|getline|snprintf|setvbuf)$/;

/** The calls around a token, the innermost first, as the places of their names. */
function callsAround(tokens: Tokens, at: number): number[] {
  const open = tokens.parent(at);
  return tokens.text(open) === '(' ? [open - 1, ...callsAround(tokens, open)] : [];
}

const sizeofBefore = (tokens: Tokens, at: number): boolean =>
  tokens.text(at - 1) === 'sizeof' || (tokens.text(at - 1) === '(' && tokens.text(at - 2) === 'sizeof');

/** Whether a call is like `memset(a[i], 0, sizeof a[i])`, which follows the array's length. */
function clearsWhole(tokens: Tokens, call: number, name: string): boolean {
  const [target, , bytes] = tokens.argumentsOf(call).map((span) => tokens.texts(span));
  if (tokens.text(call) !== 'memset' || !bytes) return false;
  return (
    target.find(isName) === name &&
    bytes[0] === 'sizeof' &&
    bytes.slice(1).find(isName) === name &&
    !bytes.includes('*')
  );
}

/** A macro may clear or measure the array that it is given. */
function measuresArgument(tokens: Tokens, call: number): boolean {
  return tokens.find(tokens.text(call)).some((at) => {
    const body = tokens.isMacroName(at) ? tokens.texts(tokens.restFrom(at + 1)) : [];
    const measures = body.some((text) => text === 'sizeof' || TAKES_WHOLE.test(text));
    return measures && !body.includes('memset');
  });
}

function dependsOnLength(tokens: Tokens, array: DeclaredArray, use: number): boolean {
  const indices = bracketsAfter(tokens, use);
  const isItem = indices.length >= array.lengths.length;
  const calls = callsAround(tokens, use);
  const isIn = (names: RegExp): boolean => calls.some((call) => names.test(tokens.text(call)));
  if (calls.some((call) => clearsWhole(tokens, call, array.name))) return false;
  if (isItem)
    return tokens.text(use - 1) === '&' && (isIn(SETS_RANGE) || isIn(TAKES_WHOLE) || isFlattened(tokens, array, use));
  if (sizeofBefore(tokens, use)) return !isIn(READS_INTO);
  const isCast = array.lengths.length > 1 && (tokens.text(use - 1) === '*' || tokens.text(use - 2) === '*');
  if (tokens.text(use - 1) === ':' || isCast || isIn(TAKES_WHOLE)) return true;
  if (calls.some((call) => measuresArgument(tokens, call))) return true;
  // One dimension that is set up to a variable, as by `fill(a, a + n, 0)`, is set as far as it is used.
  const hasKnownLength = !Number.isNaN(constantOf(tokens, array.lengths[0]));
  return isIn(SETS_RANGE) && (array.lengths.length > 1 || !hasKnownLength);
}

/** Whether the address of a table's first item is kept, to walk over all its rows. */
const isFlattened = (tokens: Tokens, { lengths }: DeclaredArray, use: number): boolean =>
  lengths.length > 1 && bracketsAfter(tokens, use).every((index) => tokens.texts(index).join() === '0');

/** The statement that holds a token. For a token in the head of a loop, that is the whole loop. */
function reachOf(tokens: Tokens, at: number): Span {
  let outer = at;
  while (/^[([]$/.test(tokens.text(tokens.parent(outer)))) outer = tokens.parent(outer);
  let to = outer;
  while (to < tokens.all.length && !/^[;{}]$/.test(tokens.text(to))) to = Math.max(to, tokens.partner(to)) + 1;
  return { from: statementStart(tokens, outer), to: tokens.text(to) === '{' ? tokens.partner(to) : to };
}

/** The bodies of the functions that a token is passed to, as in `sieve(N)`. */
function bodiesGiven(tokens: Tokens, at: number): Span[] {
  const name = tokens.text(tokens.parent(at) - 1);
  return (/^(if|for|while|switch)$/.test(name) || !isName(name) ? [] : tokens.find(name))
    .map((place) => tokens.partner(place + 1) + 1)
    .filter((open) => tokens.text(open) === '{')
    .map((from) => ({ from, to: tokens.partner(from) }));
}

/**
 * The arrays that are set up to a constant near their length, as by a sieve or by `for (i = 0; i < N; i++) d[i] = INF`.
 * Their new items would hold zero, and give a wrong answer.
 */
function setUpToConstant(tokens: Tokens, arrays: readonly DeclaredArray[]): Set<DeclaredArray> {
  const declared = new Set(arrays.flatMap(({ at, end }) => placesIn({ from: at, to: end })));
  const lengths = arrays.map((array) => array.lengths.map((span) => constantOf(tokens, span)));
  const values = new Map<string, number>();
  const found = new Set<DeclaredArray>();
  for (const [at, { text, part }] of tokens.all.entries()) {
    if (part > 0 || declared.has(at) || tokens.text(tokens.parent(at)) !== '(') continue;
    if (!isName(text) && !isNumber(text)) continue;
    const isShifted = isNumber(text) && tokens.text(at + 1) === '<<';
    if (!values.has(text)) values.set(text, constantOf(tokens, { from: at, to: at + 1 }));
    const value = isShifted ? constantOf(tokens, { from: at, to: at + 3 }) : (values.get(text) ?? 0);
    if (!(value > 2)) continue;
    const reaches = [reachOf(tokens, at), ...bodiesGiven(tokens, at)];
    const isReached = (use: number): boolean => reaches.some(({ from, to }) => use >= from && use < to);
    const isNear = (length: number): boolean => value >= length / 4 - SPARE && value <= length + SPARE;
    for (const [index, array] of arrays.entries())
      if (
        lengths[index].some(isNear) &&
        tokens.find(array.name).some((use) => isReached(use) && isSet(tokens, array, use))
      )
        found.add(array);
  }
  return found;
}

/** Whether a use of an array may change it. */
function isSet(tokens: Tokens, array: DeclaredArray, use: number): boolean {
  const indices = bracketsAfter(tokens, use);
  const next = tokens.text((indices.at(-1)?.to ?? use) + 1);
  const changes = /^([-+*/%&|^]?=|\+\+|--|\.)$/.test(next) || /^(\+\+|--)$/.test(tokens.text(use - 1));
  return use !== array.at && (indices.length < array.lengths.length || changes);
}

/** A table of values, such as the days of the months, has nothing right to put in more items. */
function isTable(tokens: Tokens, { end, lengths }: DeclaredArray): boolean {
  const open = tokens.text(end) === '=' ? end + 1 : end;
  if (tokens.text(open) !== '{') return open > end && tokens.text(open) !== '""';
  const isZero = tokens
    .texts({ from: open, to: tokens.partner(open) })
    .every((text) => /^([{},0]|false|NULL)$/.test(text));
  return !isZero && !(lengths.length === 1 && constantOf(tokens, lengths[0]) > 4 * tokens.itemsIn(open).length);
}

/** Whether a parameter or a pointer names the length of a row, which every array that is passed to it must keep. */
function namesRowLength(tokens: Tokens): boolean {
  return tokens.find('[').some((open) => {
    const isPointer = tokens.text(open - 1) === ')' && /^[*&]$/.test(tokens.text(tokens.partner(open - 1) + 1));
    const isParameter = tokens.text(tokens.parent(open)) === '(' && /^(\w+|>|>>)$/.test(tokens.text(open - 2));
    const head = tokens.parent(open);
    const isInHead =
      !/^(if|for|while)$/.test(tokens.text(head - 1)) && /^[{;]$/.test(tokens.text(tokens.partner(head) + 1));
    return (
      isPointer ||
      (isParameter && isInHead && isName(tokens.text(open - 1)) && bracketsAfter(tokens, open - 1).length > 1)
    );
  });
}

/** A guess that errs upward. */
function itemBytes({ type }: DeclaredArray): number {
  if (type.every((word) => PLAIN_TYPE.test(word)) && type.length > 0)
    return type.some((word) => /^(char|bool)$/.test(word))
      ? 1
      : type.some((word) => /^(int|short)$/.test(word))
        ? 8
        : 16;
  const count = Number(type.find(isNumber) ?? 0);
  if (type.some((word) => /^(bitset|array)$/.test(word))) return Math.max(16 * count, count ? 0 : 4096);
  return type.some((word) => /^(queue|deque|stack)$/.test(word)) ? 640 : 48;
}

function mostGrowth(tokens: Tokens, array: DeclaredArray): number {
  const isCleared = tokens
    .find(array.name)
    .some((use) => callsAround(tokens, use).some((call) => clearsWhole(tokens, call, array.name)));
  return isCleared || array.isLocal ? MOST_GROWTH.touched : MOST_GROWTH.global;
}

export function lengthenArrays(tokens: Tokens): void {
  const arrays = arraysIn(tokens);
  const declarations = new Set(arrays.map(({ at }) => at));
  const setUp = setUpToConstant(tokens, arrays);
  const keepsRows = namesRowLength(tokens);
  let room = MOST_GROWTH.all;
  for (const array of arrays) {
    const uses = tokens.find(array.name).filter((use) => !declarations.has(use) && !tokens.isMember(use));
    if (array.lengths.some(({ from, to }) => from === to) || isTable(tokens, array) || setUp.has(array)) continue;
    if (uses.some((use) => dependsOnLength(tokens, array, use))) continue;
    const growing = keepsRows ? array.lengths.slice(0, 1) : array.lengths;
    const lengths = array.lengths.map((span) => constantOf(tokens, span));
    const bytesAt = (factor: number, spare: number): number =>
      lengths.reduce(
        (bytes, length, at) => bytes * (at < growing.length ? length * factor + spare : length),
        itemBytes(array),
      );
    const growthAt = (factor: number): number => bytesAt(factor, SPARE) - bytesAt(1, 0);
    const most = Math.min(room, mostGrowth(tokens, array));
    const factors = FACTORS[Math.min(growing.length, FACTORS.length) - 1];
    // A length that is known only when the program runs gets the spare items alone.
    const factor = lengths.some(Number.isNaN) ? 1 : factors.find((each) => growthAt(each) <= most);
    if (!factor) continue;
    room -= growthAt(factor) || 0;
    for (const span of growing) tokens.wrap(span, '(', `)${factor > 1 ? ` * ${factor}` : ''} + ${SPARE}`);
  }
}
