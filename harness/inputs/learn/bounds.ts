// How far a validator lets each number, each length and each alphabet go.

import { exact } from '../../format/notation/arithmetic.js';
import { type Bounds, constant, type Item } from '../../format/notation/syntax.js';
import { formatOfTree, reads, readsAll, unlessRefused } from '../facts/facts.js';
import { mapItems, wholeOf } from '../facts/rules.js';
import { allItems, countNames } from '../facts/seen.js';
import type { Probe } from './probe.js';

/** Where the search stops. A number that may pass `value` has no bound, and is given `unbounded`. */
const FARTHEST = { length: 10n ** 6n, value: 10n ** 19n, unbounded: 10n ** 9n };
/** A length also stops where ten times as much would make an input longer than this. */
const LONGEST_INPUT = 12e6;
const LONGEST_REREAD = 20_000;
const CLASSES = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789'];

type Side = 'min' | 'max';

/** One pair of bounds in a tree. */
interface Range {
  /** That of its item. */
  readonly at: number;
  readonly isLength: boolean;
  of(item: Item): Bounds | undefined;
  with(item: Item, bounds: Bounds): Item;
}

const ofValues: Pick<Range, 'of' | 'with'> = {
  of: (item) => (item.kind === 'field' && item.domain.kind === 'numbers' ? item.domain : undefined),
  with: (item, { min, max }) =>
    item.kind === 'field' && item.domain.kind === 'numbers' ? { ...item, domain: { ...item.domain, min, max } } : item,
};
const ofWeights: Pick<Range, 'of' | 'with'> = {
  of: (item) => (item.kind === 'graph' ? item.weight : undefined),
  with: (item, weight) => (item.kind === 'graph' ? { ...item, weight } : item),
};
const ofLength: Pick<Range, 'of' | 'with'> = {
  of: (item) =>
    (item.kind === 'field' || item.kind === 'repeat') && item.length && 'min' in item.length ? item.length : undefined,
  with: (item, length) => (item.kind === 'field' || item.kind === 'repeat' ? { ...item, length } : item),
};

/** Later fields come first, since they may have to pass earlier ones. Lengths come last, since their items may need room. */
function rangesIn(items: readonly Item[]): Range[] {
  const counts = countNames(items);
  return allItems(items)
    .toReversed()
    .flatMap((item) =>
      [ofValues, ofWeights, ofLength]
        .filter((kind) => kind.of(item))
        .map((kind) => ({
          ...kind,
          at: item.at,
          isLength: kind === ofLength || (item.kind === 'field' && counts.has(item.name)),
        })),
    )
    .sort((a, b) => Number(a.isLength) - Number(b.isLength));
}

/** The last value that holds, on the way from one that does to one that does not, in steps of `step`. */
async function edgeBetween(
  from: bigint,
  to: bigint,
  step: bigint,
  holds: (value: bigint) => Promise<boolean>,
): Promise<bigint> {
  let [good, bad] = [from, to];
  for (let half = (bad - good) / step / 2n; half !== 0n; half = (bad - good) / step / 2n) {
    const middle = good + half * step;
    if (await holds(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

class BoundSearch {
  private lengthAsked = 0;

  constructor(
    public items: readonly Item[],
    private readonly texts: readonly string[],
    private readonly probe: Probe,
  ) {}

  private with(range: Range, values: Partial<Record<Side, bigint>>): Item[] {
    return mapItems(this.items, (item) => {
      const bounds = item.at === range.at ? range.of(item) : undefined;
      const side = (name: Side): Bounds[Side] | undefined =>
        values[name] === undefined ? bounds?.[name] : constant(exact(values[name]), item.at);
      return bounds ? range.with(item, { min: side('min'), max: side('max') } as Bounds) : item;
    });
  }

  private async allows(range: Range, side: Side, value: bigint): Promise<boolean> {
    const { probe } = this;
    if (probe.budget.isSpent) return false;
    // A draw says nothing of the value unless it holds it: its list may be empty.
    const short = unlessRefused(() =>
      formatOfTree(this.with(range, { [side]: side === 'max' ? value - 1n : value + 1n })),
    );
    const reaches = (text: string): boolean => !short || text.length > LONGEST_REREAD || !reads(short, text);
    const pinned = probe.draw(this.with(range, { min: value, max: value }), probe.tries, reaches);
    this.lengthAsked = pinned[0]?.length ?? 0;
    if (await probe.acceptsAny(pinned)) return true;
    // Not every item of a list may be able to take it.
    return !range.isLength && probe.acceptsAny(probe.draw(this.with(range, { [side]: value }), probe.tries, reaches));
  }

  /** `from` is known to be legal. */
  private async edge(range: Range, side: Side, from: bigint): Promise<bigint> {
    const sign = side === 'max' ? 1n : -1n;
    const farthest = range.isLength ? (side === 'max' ? FARTHEST.length : 0n) : FARTHEST.value;
    const allows = (value: bigint): Promise<boolean> => this.allows(range, side, sign * value);
    const round = [-1n, 0n, ...Array.from(String(FARTHEST.value), (_, power) => 10n ** BigInt(power))];
    let [good, length] = [sign * from, Infinity];
    for (const next of round.filter((value) => value > sign * from && value <= farthest)) {
      if (await allows(next)) {
        if (this.lengthAsked ** 2 / length > LONGEST_INPUT) return sign * next;
        [good, length] = [next, this.lengthAsked];
      } else {
        // Long inputs are slow to try, and their bounds are round.
        const step = range.isLength && good >= 1000n && good % 1000n === 0n ? good / 10n : 1n;
        return sign * ((await allows(good + step)) ? await edgeBetween(good + step, next, step, allows) : good);
      }
    }
    return !range.isLength && good === farthest && sign * from < FARTHEST.unbounded
      ? sign * FARTHEST.unbounded
      : sign * good;
  }

  async widen(range: Range, side: Side, isAgain: boolean): Promise<void> {
    const [bounds] = allItems(this.items).flatMap((item) => (item.at === range.at && range.of(item)) || []);
    const value = wholeOf(bounds?.[side]);
    if (value === undefined || this.probe.budget.isSpent) return;
    const sign = side === 'max' ? 1n : -1n;
    if (
      isAgain &&
      (sign * value >= (range.isLength ? FARTHEST.length / 100n : FARTHEST.unbounded) ||
        !(await this.allows(range, side, value + sign)))
    )
      return;
    const readsSamples = async (tried: bigint): Promise<boolean> =>
      readsAll(this.with(range, { [side]: tried }), this.texts);
    const inner = -sign * (value * sign > 0n ? value * sign + 1n : FARTHEST.value);
    const seen =
      isAgain || (await this.allows(range, side, value)) ? value : await edgeBetween(value, inner, 1n, readsSamples);
    const edge = await this.edge(range, side, seen);
    // An edge that time has cut short is no reason to draw less than before.
    if (!this.probe.budget.isSpent || sign * edge > sign * value) this.items = this.with(range, { [side]: edge });
  }

  async widenAlphabet(field: Item): Promise<void> {
    if (field.kind !== 'field' || field.domain.kind !== 'letters' || field.domain.alphabets.length > 1) return;
    const { domain } = field;
    const withLetters = (letters: string): Item[] =>
      mapItems(this.items, (item) =>
        item.kind === 'field' && item.at === field.at ? { ...item, domain: { ...domain, alphabets: [letters] } } : item,
      );
    const [known] = domain.alphabets;
    const seen =
      [...known].filter((letter) => !readsAll(withLetters(known.replace(letter, '')), this.texts)).join('') || known;
    const allows = async (letter: string, tries = this.probe.tries): Promise<boolean> =>
      seen.includes(letter) ||
      (this.probe.budget.isSpent
        ? known.includes(letter)
        : this.probe.acceptsAny(
            this.probe.draw(withLetters(letter + seen), tries, (text) => !readsAll(withLetters(seen), [text])),
          ));
    const letters = new Set(seen);
    for (const members of CLASSES) {
      const isUsed = [...seen].some((letter) => members.includes(letter)) || (await allows(members[1]));
      for (const letter of isUsed ? members : '') if (await allows(letter)) letters.add(letter);
      // A gap in a class is likelier to be bad luck than a rule.
      const gaps = [...members].filter((letter) => !letters.has(letter));
      for (const letter of 2 * gaps.length <= members.length ? gaps : '')
        if (await allows(letter, 5 * this.probe.tries)) letters.add(letter);
    }
    const isWider = [...letters].some((letter) => !known.includes(letter)) || letters.size < [...known].length;
    if (isWider) this.items = withLetters([...letters].sort().join(''));
  }
}

export async function withLearnedBounds(
  items: readonly Item[],
  texts: readonly string[],
  probe: Probe,
): Promise<readonly Item[]> {
  const search = new BoundSearch(items, texts, probe);
  for (const item of allItems(items)) await search.widenAlphabet(item);
  const ranges = rangesIn(items);
  for (const range of ranges) await search.widen(range, 'min', false);
  // A bound may have been held back by another that was still narrow.
  for (const isAgain of [false, true]) for (const range of ranges) await search.widen(range, 'max', isAgain);
  return search.items;
}
