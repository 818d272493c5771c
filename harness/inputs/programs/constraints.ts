// A validator's bounds can be read off its calls, but not its conditions. Those are guessed from what every
// known input does: no value twice, no pair twice, values in order, edges that close no cycle.

import { groupBy } from '../../base/collections.js';
import { Components } from '../../format/graph.js';
import type { Entry } from '../../format/tape.js';
import { LENGTH_OF, type Tape } from '../../format/tape.js';

/** Watches the values of one field. `before` is the value just before each, which may be the other half of a pair. */
export interface Watcher {
  allows(value: number, before: number): boolean;
  add?(value: number, before: number): void;
}

function unrepeated(keyOf: (value: number, before: number) => string | number): Watcher {
  const seen = new Set<string | number>();
  return {
    allows: (value, before) => !seen.has(keyOf(value, before)),
    add: (value, before) => seen.add(keyOf(value, before)),
  };
}

const PAIR_UNIT = 2 ** 26;

/** A number is far cheaper to look up than a string. */
const pairKey = (a: number, b: number): string | number =>
  a >= 0 && b >= 0 && a < PAIR_UNIT && b < PAIR_UNIT ? a * PAIR_UNIT + b : `${a} ${b}`;

export const CONDITIONS = {
  distinct: (): Watcher => unrepeated((value) => value),
  distinctPairs: (): Watcher => unrepeated((value, before) => pairKey(before, value)),
  distinctEdges: (): Watcher =>
    unrepeated((value, before) => pairKey(Math.min(before, value), Math.max(before, value))),
  unequal: (): Watcher => ({ allows: (value, before) => value !== before }),
  ordered: (): Watcher => ({ allows: (value, before) => value >= before }),
  forest(): Watcher {
    const components = new Components();
    return {
      allows: (value, before) => components.root(value) !== components.root(before),
      add: (value, before) => components.join(value, before),
    };
  },
};
export type Condition = keyof typeof CONDITIONS;

export interface Constraints {
  readonly of: ReadonlyMap<string, readonly Condition[]>;
  /** Fields whose values never fall within a list. */
  readonly sorted: ReadonlySet<string>;
  readonly counts: ReadonlySet<string>;
  /** Fields that stand once in an input. */
  readonly lone: ReadonlySet<string>;
  /** For the length of a text, the field that states it. */
  readonly lengths: ReadonlyMap<string, string>;
  /** For a text, the letters that any of its values may have. */
  readonly letters: ReadonlyMap<string, readonly number[]>;
}

/** Notes for each key whether something held every time, and how often. */
class Observations {
  private readonly held = new Map<string, number>();
  private readonly broken = new Map<string, number>();

  note(key: string, holds: boolean): void {
    const counts = holds ? this.held : this.broken;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }

  keys(leastTimes: number, mostBroken = 0): string[] {
    return [...this.held]
      .filter(([key, times]) => times >= leastTimes && (this.broken.get(key) ?? 0) <= mostBroken * times)
      .map(([key]) => key);
  }
}

function lettersOf(tapes: readonly Tape[]): Constraints['letters'] {
  const texts = groupBy(
    tapes.flatMap(({ entries }) => entries.filter(({ options }) => options)),
    ({ field }) => field,
  );
  const union = (all: readonly Entry[]): number[] =>
    [...new Set([...new Set(all.map(({ options = [] }) => options))].flat())].sort((a, b) => a - b);
  return new Map([...texts].map(([field, all]) => [field, union(all)]));
}

export function inferConstraints(tapes: readonly Tape[]): Constraints {
  const [counts, lone, lengths, constraints, sorted] = Array.from({ length: 5 }, () => new Observations());
  for (const { entries } of tapes) {
    const latest = new Map<string, number>();
    for (const { field, kind, value, options } of entries) {
      if (options) continue;
      if (value > 2) counts.note(field, kind === 'count');
      lone.note(field, !latest.has(field));
      if (field.startsWith(LENGTH_OF))
        for (const [other, held] of latest) if (other !== field) lengths.note(`${field}\t${other}`, held === value);
      latest.set(field, value);
    }
  }
  const countFields = new Set(counts.keys(1, 0.2));

  for (const { entries } of tapes) {
    const watched = new Map<string, { previous: number; watchers: [string, Watcher][] }>();
    entries.forEach((entry, at) => {
      const { field, value } = entry;
      if (countFields.has(field)) watched.clear();
      if (entry.options || countFields.has(field) || at === 0) return;
      const known = watched.get(field);
      if (known) sorted.note(field, value >= known.previous);
      const watchers =
        known?.watchers ?? Object.entries(CONDITIONS).map(([name, make]): [string, Watcher] => [name, make()]);
      watched.set(field, { previous: value, watchers });
      for (const [name, watcher] of watchers) {
        const holds = watcher.allows(value, entries[at - 1].value);
        constraints.note(`${field}\t${name}`, holds);
        if (holds) watcher.add?.(value, entries[at - 1].value);
      }
    });
  }
  const of = new Map<string, Condition[]>();
  for (const [field, name] of constraints.keys(20).map((key) => key.split('\t')))
    of.set(field, [...(of.get(field) ?? []), name as Condition]);
  const statedLengths = lengths.keys(1).map((key) => key.split('\t') as [string, string]);
  return {
    of,
    sorted: new Set(sorted.keys(20)),
    counts: countFields,
    lone: new Set(lone.keys(1)),
    lengths: new Map(statedLengths),
    letters: lettersOf(tapes),
  };
}
