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

type Traits = Pick<Observed, 'tags' | 'tape'>;

/** What is known of one numeric field over all the cases. */
interface Field {
  /** "n", or "some a" for a field that has several values in a case. */
  readonly subject: string;
  readonly places: number | undefined;
  readonly isList: boolean;
  readonly mins: ReadonlySet<number>;
  readonly maxes: ReadonlySet<number>;
}

const numbersOf = ({ tape }: Traits): Entry[] =>
  tape?.entries.filter(({ options, kind }) => !options && kind !== 'high') ?? [];

const rangeOf = (entry: Entry): { min: number; max: number; highest: number } =>
  entry.whole ?? { min: entry.min, max: entry.max, highest: entry.value };

function fieldsOf(cases: readonly Traits[]): Map<string, Field> {
  const lists = new Set(
    cases.flatMap((each) =>
      [...groupBy(numbersOf(each), ({ field }) => field)].filter(([, own]) => own.length > 1).map(([name]) => name),
    ),
  );
  return new Map(
    [...groupBy(cases.flatMap(numbersOf), ({ field }) => field)].map(([name, entries]) => [
      name,
      {
        subject: `${lists.has(name) ? 'some ' : ''}${labelOf(name)}`,
        places: entries[0].places,
        isList: lists.has(name),
        mins: new Set(entries.map((entry) => rangeOf(entry).min)),
        maxes: new Set(entries.map((entry) => rangeOf(entry).max)),
      },
    ]),
  );
}

/** A fixed bound is named by its value. That some item of a list met a bound which moves tells nothing. */
function boundTrait(entry: Entry, { subject, places, isList, mins, maxes }: Field): string | undefined {
  const { min, max, highest: value } = rangeOf(entry);
  if (min === max || (value !== min && value !== max)) return undefined;
  if ((value === min ? mins : maxes).size === 1) return `${subject} was ${printed(value, places)}`;
  return isList ? undefined : `${subject} was as ${value === min ? 'small' : 'large'} as it may be`;
}

function highestOf(traits: Traits): Map<string, number> {
  const highest = new Map<string, number>();
  for (const entry of numbersOf(traits))
    highest.set(entry.field, Math.max(rangeOf(entry).highest, highest.get(entry.field) ?? -Infinity));
  return highest;
}

/** A number past 2^53 was rounded as it was read, perhaps up. So its floor is the round number below it. */
function surely(floor: number): number {
  if (Math.abs(floor) <= Number.MAX_SAFE_INTEGER) return floor;
  const power = Math.floor(Math.log10(Math.abs(floor))) - 1;
  return Number(`${Math.ceil(floor / 10 ** power) - 1}e${power}`);
}

/** For each field, the value that it reaches in every one of these cases. A floor that no value can be under is left out. */
function floorsOf(cases: readonly Traits[], fields: ReadonlyMap<string, Field>): Map<string, number> {
  const highest = cases.map(highestOf);
  return new Map(
    [...fields].flatMap(([name, { mins }]) => {
      const floor = Math.min(...highest.map((values) => values.get(name) ?? -Infinity));
      return [...mins].some((min) => min < floor) ? [[name, surely(floor)] as const] : [];
    }),
  );
}

/** The traits of the counterexample that nearly all failing cases have, and far fewer passing ones; the most telling first. */
export function contrast(observed: readonly Observed[], counterexample: Traits): Explanation['shared'] {
  const [failing, passing] = [observed.filter(({ fails }) => fails), observed.filter(({ fails }) => !fails)];
  if (failing.length < 3 || passing.length < 3) return [];
  const fields = fieldsOf([...observed, counterexample]);
  const floors = floorsOf([...failing, counterexample], fields);

  /** Each trait of a case, with the field that it speaks of. A tag speaks of none. */
  const traitsOf = (each: Traits): Map<string, string | undefined> => {
    const traits = new Map<string, string | undefined>();
    for (const entry of numbersOf(each)) {
      const [field, floor] = [fields.get(entry.field) as Field, floors.get(entry.field) ?? Infinity];
      const atBound = boundTrait(entry, field);
      if (atBound) traits.set(atBound, entry.field);
      if (rangeOf(entry).highest >= floor)
        traits.set(`${field.subject} was at least ${printed(floor, field.places)}`, entry.field);
    }
    for (const tag of each.tags) traits.set(tag, undefined);
    return traits;
  };
  const [ofFailing, ofPassing] = [failing.map(traitsOf), passing.map(traitsOf)];
  const telling = [...traitsOf(counterexample)]
    .map(([trait, field]) => {
      const [fails, passes] = [ofFailing, ofPassing].map((side) => side.filter((each) => each.has(trait)).length);
      return { trait, field, fails, passes, gap: fails / failing.length - passes / passing.length };
    })
    .filter(({ field, fails, gap }) => fails >= 0.9 * failing.length && gap >= (field ? 0.45 : 0.2))
    // A tag says what happened, so it is worth more than a bare value that separates as well.
    .sort((a, b) => b.gap + (b.field ? 0 : 0.15) - a.gap - (a.field ? 0 : 0.15));
  // A second line about one field would only repeat the first.
  return telling
    .filter(({ field }, at) => !field || telling.findIndex((other) => other.field === field) === at)
    .slice(0, MOST_SHOWN)
    .map(({ trait, fails, passes }) => ({
      trait,
      failing: [fails, failing.length],
      passing: [passes, passing.length],
    }));
}
