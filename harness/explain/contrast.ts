import { groupBy } from '../base/collections.js';
import { type Entry, labelOf, type Tape } from '../format/tape.js';
import { printed } from '../model/coverage.js';
import type { Explanation } from '../model/explanation.js';

export interface Observed {
  readonly fails: boolean;
  readonly tags: readonly string[];
  readonly tape: Tape | undefined;
}

const MOST_SHOWN = 3;

function highestOf(tape: Tape | undefined): Map<string, number> {
  const highest = new Map<string, number>();
  for (const entry of tape?.entries ?? []) {
    const { field, options, kind } = entry;
    const value = entry.whole?.highest ?? entry.value;
    if (!options && kind !== 'high') highest.set(field, Math.max(value, highest.get(field) ?? value));
  }
  return highest;
}

function boundTrait(entry: Entry): string[] {
  const { min, max, lowest } = entry.whole ?? { ...entry, lowest: entry.value };
  if (entry.options || entry.kind === 'high' || min === max || (lowest !== min && lowest !== max)) return [];
  return [`${entry.field} was at its ${lowest === min ? 'lower' : 'upper'} bound`];
}

/** The traits that nearly all failing cases have, and far fewer passing ones; the most telling first. */
export function contrast(observed: readonly Observed[]): Explanation['shared'] {
  const highest = observed.map(({ tape }) => highestOf(tape));
  const failing = observed.filter(({ fails }) => fails).length;
  const passing = observed.length - failing;
  if (failing < 3 || passing < 3) return [];

  // For each field, the value that it reached in every failing case.
  const ofFailing = highest.filter((_, at) => observed[at].fails);
  const entries = groupBy(
    observed.flatMap(({ tape }) => tape?.entries ?? []),
    ({ field }) => field,
  );
  const floors = [...ofFailing[0].keys()]
    .map((field) => ({ field, floor: Math.min(...ofFailing.map((values) => values.get(field) ?? -Infinity)) }))
    // A floor that no value can be under says nothing.
    .filter(({ field, floor }) => entries.get(field)?.some((entry) => (entry.whole ?? entry).min < floor));
  const counts = new Map<string, { failing: number; passing: number; isTag: boolean }>();
  observed.forEach(({ fails, tags, tape }, at) => {
    const reached = floors.filter(
      ({ field, floor }) => floor > -Infinity && (highest[at].get(field) ?? -Infinity) >= floor,
    );
    const ofValues = [
      ...(tape?.entries.flatMap(boundTrait) ?? []),
      ...reached.map(({ field, floor }) => `${field} was at least ${printed(floor, entries.get(field)?.[0].places)}`),
    ];
    for (const trait of new Set([...tags, ...ofValues])) {
      const count = counts.get(trait) ?? { failing: 0, passing: 0, isTag: tags.includes(trait) };
      count[fails ? 'failing' : 'passing']++;
      counts.set(trait, count);
    }
  });
  // A tag says what happened, so it is worth more than a bare value that separates as well.
  return [...counts]
    .map(([trait, count]) => ({ trait, count, gap: count.failing / failing - count.passing / passing }))
    .filter(({ count, gap }) => count.failing >= 0.9 * failing && gap >= (count.isTag ? 0.2 : 0.45))
    .sort((a, b) => b.gap + (b.count.isTag ? 0.15 : 0) - a.gap - (a.count.isTag ? 0.15 : 0))
    .slice(0, MOST_SHOWN)
    .map(({ trait, count }) => ({
      trait: count.isTag ? trait : labelOf(trait),
      failing: [count.failing, failing],
      passing: [count.passing, passing],
    }));
}
