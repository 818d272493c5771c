// Generators that come with a problem tend to stay small. Stretching takes one of their cases toward the
// validator's bounds, in the engine's own styles: first its lone numbers, then its counts, then its items.

import { groupBy } from '../../base/collections.js';
import { drawRule, FieldStyle, remember, surroundingOf } from '../../format/field-style.js';
import type { Surrounding } from '../../format/policies.js';
import { between, pick, type Stream } from '../../format/random.js';
import { GRAPH_SHAPES, shapedEdges } from '../../format/shapes.js';
import type { Style } from '../../format/style.js';
import { VALUE_BUDGET } from '../../format/style.js';
import { clamp, type Edit, type Entry, LENGTH_OF, type Tape } from '../../format/tape.js';
import { CONDITIONS, type Constraints, type Watcher } from './constraints.js';
import type { Structure } from './recorder.js';
import { LONGEST_UNBOUNDED } from './tokens.js';

/** The chance that a field keeps the values of the case it started from, which satisfy conditions unknown to us. */
const KEEP_NUMBERS = 0.3;
const KEEP_LETTERS = 0.6;
const KEEP_SIZES = 0.1;
/** The record of a larger case would take the harness past its memory. */
const MOST_VALUES = 1_000_000;
/** How often values may be drawn again to meet a condition: for any case, and for each of its values. */
const REDRAWS = { least: 100_000, each: 3 };

type Wish = Edit[number];

class Stretch {
  private readonly styles = new Map<string, FieldStyle | undefined>();
  private readonly at: Surrounding;

  constructor(
    private readonly random: Stream,
    private readonly style: Style,
    private readonly constraints: Constraints,
  ) {
    this.at = surroundingOf(random, style);
  }

  /** Undefined for a field that keeps its values. */
  private styleOf(field: string, keepItems: number = KEEP_NUMBERS): FieldStyle | undefined {
    if (!this.styles.has(field)) {
      const isSize = this.constraints.counts.has(field) || this.constraints.lone.has(field);
      const keep = isSize ? (this.style.mix === 'highest' ? 0 : KEEP_SIZES) : keepItems;
      const rule = drawRule(this.random, this.style, this.isCount(field) ? 'count' : isSize ? 'parameter' : 'item');
      this.styles.set(field, this.random() < keep ? undefined : new FieldStyle(rule, this.style, this.at));
    }
    return this.styles.get(field);
  }

  private isCount = (field: string): boolean => this.constraints.counts.has(field) && !field.startsWith(LENGTH_OF);

  loneNumbers(entries: readonly Entry[]): Edit {
    return entries.map((entry) => {
      const { field, kind, min, max } = entry;
      const style =
        this.constraints.lone.has(field) &&
        !entry.options &&
        !field.startsWith(LENGTH_OF) &&
        !this.isCount(field) &&
        this.styleOf(field);
      if (!style) return entry;
      // A number that bounds others, as the vertices of a graph do, makes even a short input slow to run.
      const staysSmall =
        this.style.budget <= VALUE_BUDGET.small &&
        this.constraints.counts.size > 0 &&
        entries.some((other) => other.field !== field && Math.abs(other.max - entry.value) <= 1);
      const most = staysSmall ? Math.min(max, Math.max(min, 0) + 2 * this.style.length) : max;
      return { field, value: style.number(kind === 'count' ? 'int' : kind, min, most) };
    });
  }

  counts(entries: readonly Entry[]): Edit {
    const counted = groupBy(
      entries.filter(({ field }) => this.isCount(field)),
      ({ field }) => field,
    );
    // Counts multiply when they nest, so the count of a list of lists stays small unless its lists do.
    const nests = [...counted.keys()].some((field) => !this.constraints.lone.has(field));
    // Lists side by side share the room. A field stands once for each item of its list, at most.
    const listed = new Set(entries.map(({ field }) => field).filter((field) => !this.constraints.lone.has(field)));
    const valuesForEach = Math.max(1, listed.size);
    return entries.map((entry) => {
      const { field, min, max } = entry;
      const isOuter = nests && this.constraints.lone.has(field);
      if (nests && counted.has(field) && this.style.tests === 'most')
        return isOuter ? { field, value: clamp(Math.min(this.style.length, MOST_VALUES / 20), min, max) } : entry;
      if (isOuter && counted.has(field) && this.style.tests === 'one') return { field, value: Math.max(1, min) };
      const style = counted.has(field) && !isOuter && this.styleOf(field);
      const room =
        Math.min(this.style.budget, MOST_VALUES - 10) / (nests ? (counted.get(field)?.length ?? 1) : valuesForEach);
      return style ? { field, value: style.count(min, max, room) } : entry;
    });
  }

  private text(edit: Wish[], entries: readonly Entry[], at: number, latest: Map<string, number>): void {
    const { field, value, min, max } = entries[at];
    const stated = latest.get(this.constraints.lengths.get(field) ?? '');
    const room = Math.min(this.style.budget, 2 * MOST_VALUES) - edit.length;
    // A word that stands alone often has its length checked only after it is read.
    const isOpen = this.constraints.lone.has(field) && min < max && (max === value || max === LONGEST_UNBOUNDED);
    const length = stated ?? this.styleOf(field)?.count(min, isOpen ? MOST_VALUES : max, room / 2) ?? value;
    edit.push({ field, value: length });
    const style = value > 0 ? this.styleOf(entries[at + 1].field, KEEP_LETTERS) : undefined;
    // A kept text grows by repeating itself, or each of its letters. The second keeps a walk's shape, and brackets' balance.
    const scales = this.random() < 0.7;
    for (let letter = 0; letter < Math.min(length, 2 * room) && value > 0; letter++) {
      const kept = entries[at + 1 + (scales ? Math.floor((letter * value) / length) : letter % value)];
      Object.assign(this.at, { index: letter, length });
      edit.push(
        style && kept.options
          ? { field: kept.field, value: style.option(this.constraints.letters.get(kept.field) ?? kept.options, true) }
          : kept,
      );
    }
  }

  /** The values that give a shape to the edges of an input's one graph, by their places in the input. */
  private shapedGraph(entries: readonly Entry[]): Map<number, number> {
    const { constraints, style, random } = this;
    const [second] =
      [...constraints.of].find(
        ([, conditions]) => conditions.includes('distinctEdges') && conditions.includes('unequal'),
      ) ?? [];
    if (second === undefined) return new Map();
    const places = [...entries.keys()].filter((at) => at > 0 && entries[at].field === second);
    const shape = style.graph ?? (random() < style.shapeChance ? pick(random, GRAPH_SHAPES) : undefined);
    const [from, to] = [entries[places[0] - 1], entries[places[0]]];
    const isOneGraph =
      to &&
      from.kind === 'int' &&
      to.max <= MOST_VALUES &&
      Math.abs(from.max - to.max) <= 1 &&
      [...constraints.counts].every((field) => constraints.lone.has(field));
    if (!shape || !isOneGraph) return new Map();
    const isOrdered = constraints.of.get(to.field)?.includes('ordered');
    const ends =
      shapedEdges(
        isOrdered ? 'a path in order' : shape,
        to.max - from.min + 1,
        places.length,
        { connected: true },
        random(),
        random,
      )?.ends ?? [];
    return new Map(ends.map((end, at) => [places[at >> 1] - 1 + (at % 2), end - 1 + from.min]));
  }

  /** A number such as k in 1..n was drawn within its old bound, which has since moved. */
  withinNewBounds(entries: readonly Entry[], before: readonly Entry[]): Entry[] {
    const oldBounds = new Map(before.map(({ field, max }) => [field, max]));
    return entries.map((entry) => {
      const { field, kind, min, max } = entry;
      const hasMoved =
        kind === 'int' && this.constraints.lone.has(field) && !this.isCount(field) && oldBounds.get(field) !== max;
      const style = hasMoved && this.styleOf(field);
      return style ? { ...entry, value: style.number(kind, min, max) } : entry;
    });
  }

  items(entries: readonly Entry[]): Edit | undefined {
    const shaped = this.shapedGraph(entries);
    const counts = new Map<string, { seen: number; all: number }>();
    for (const { field } of entries) {
      const count = counts.get(field);
      if (count) count.all++;
      else counts.set(field, { seen: 0, all: 1 });
    }
    const { constraints, random } = this;
    const edit: Wish[] = [];
    const latest = new Map<string, number>();
    const watched = new Map<string, Watcher[]>();
    let redraws = 0;
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at];
      const { field, kind, min, max } = entry;
      if (entry.options) continue;
      if (field.startsWith(LENGTH_OF)) {
        this.text(edit, entries, at, latest);
        continue;
      }
      if (this.isCount(field)) watched.clear();
      if (this.isCount(field) || constraints.lone.has(field)) {
        latest.set(field, entry.value);
        remember(this.at, entry.value);
        edit.push(entry);
        continue;
      }
      // A condition may be chance, so now and then it is ignored.
      const watchers =
        watched.get(field) ??
        (constraints.of.get(field) ?? []).filter(() => random() < 0.92).map((name) => CONDITIONS[name]());
      watched.set(field, watchers);
      const count = counts.get(field) ?? { seen: 0, all: 1 };
      this.at.index = count.seen++;
      this.at.length = count.all;
      let value = shaped.get(at) ?? this.styleOf(field)?.number(kind, min, max) ?? entry.value;
      let before = edit.at(-1)?.value ?? 0;
      const partner = entries[at - 1];
      const canMovePartner =
        partner?.kind === 'int' &&
        partner.field !== field &&
        !constraints.of.has(partner.field) &&
        !constraints.lone.has(partner.field);
      for (let tries = 0; !watchers.every((watcher) => watcher.allows(value, before)); tries++) {
        if (++redraws > REDRAWS.least + REDRAWS.each * at) return undefined;
        value = between(random, min, max);
        if (tries < 4 || !canMovePartner) continue;
        before = between(random, partner.min, partner.max);
        edit[edit.length - 1] = { field: partner.field, value: before };
      }
      for (const watcher of watchers) watcher.add?.(value, before);
      latest.set(field, value);
      remember(this.at, value);
      edit.push({ field, value });
    }
    for (const field of constraints.sorted) {
      const places = [...edit.keys()].filter((at) => edit[at].field === field);
      const values = places.map((at) => edit[at].value).sort((a, b) => a - b);
      for (const [rank, at] of places.entries()) edit[at] = { field, value: values[rank] };
    }
    return edit;
  }
}

/** An edit that stretches one of `tapes` in `style`. The validator may well refuse it. */
export async function stretch(
  structure: Structure,
  { tapes, constraints }: { tapes: readonly Tape[]; constraints: Constraints },
  random: Stream,
  style: Style,
): Promise<Edit | undefined> {
  const stretching = new Stretch(random, style, constraints);
  const { entries } = pick(random, tapes);
  // Text alone does not say what a larger count would ask for, so there only values change.
  if (!structure.sketch) return random() < 0.5 ? stretching.items(entries) : stretching.loneNumbers(entries);
  const mostValues = Math.min(MOST_VALUES, 4 * style.budget + entries.length);
  const withNumbers = await structure.sketch(stretching.loneNumbers(entries), mostValues);
  const withCounts = withNumbers && (await structure.sketch(stretching.counts(withNumbers), mostValues));
  return withCounts && stretching.items(stretching.withinNewBounds(withCounts, entries));
}
