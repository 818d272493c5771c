// The bounds and conditions of a field of numbers. Samples state none, so these stay near what they show.

import { OPERATIONS } from '../../format/notation/arithmetic.js';
import type { Sighting } from './outline.js';

/** An earlier number that a field's bounds may name. */
export interface Earlier {
  readonly id: number;
  readonly name: string;
  /** Whether it stands just before the field, on the same line. */
  readonly isNeighbour: boolean;
}

/** With this many values, the highest that was seen is likely to be the bound itself. */
const SETTLED = { values: 6, highest: 4 };
/** A field that never comes within this factor of an earlier one has another scale, and is not bound by it. */
const SAME_SCALE = 4;

/** What holds in this many sightings is kept, though statements seldom say it: never 1, never equal, always even. */
const CONVINCING = { values: 3, parity: 4 };
/** The highest lower bound that is guessed. */
const HIGHEST_FLOOR = 3n;
/** Samples are kept short for people to read, so lengths go this much further than they show. */
const LENGTH_REACH = 3n;

const short = (bound: bigint): string => String(bound).replace(/(?<=\d)0{4,}$/, (zeros) => `e${zeros.length}`);
const highestOf = (values: readonly bigint[]): bigint => values.reduce((a, b) => OPERATIONS.max(a, b) as bigint);

/** The first power of ten that is no less, from 10 on. */
const roundedUp = (value: bigint): bigint => 10n ** BigInt(String(value - 1n).replace('-', '').length);

const holdsBetweenNeighbours = (
  runs: readonly (readonly bigint[])[],
  holds: (a: bigint, b: bigint) => boolean,
): boolean => runs.every((run) => run.every((value, at) => at === 0 || holds(run[at - 1], value)));

const isPermutation = (run: readonly Sighting[], length: number): boolean =>
  run.length === length &&
  run
    .map(({ token }) => Number(token))
    .sort((a, b) => a - b)
    .every((value, at) => value === at + 1);

function modifiersOf(runs: readonly (readonly bigint[])[]): string[] {
  if (
    runs.every((run) => run.length < CONVINCING.values) &&
    runs.filter((run) => run.length > 1).length < CONVINCING.values
  )
    return [];
  const [rises, falls] = [
    holdsBetweenNeighbours(runs, (a, b) => a <= b),
    holdsBetweenNeighbours(runs, (a, b) => a >= b),
  ];
  return [
    runs.every((run) => new Set(run).size === run.length) && 'distinct',
    rises && !falls && 'sorted',
    falls && !rises && 'descending',
  ].filter((word) => word !== false);
}

export interface NumberField {
  readonly name: string;
  readonly runs: readonly (readonly Sighting[])[];
  readonly earlier: readonly Earlier[];
  readonly isCount: boolean;
  readonly isRepeated: boolean;
}

/** What follows the colon, conditions included. */
export function wholeDomain({ name, runs, earlier, isCount, isRepeated }: NumberField): string {
  const all = runs.flat();
  const values = all.map(({ token }) => BigInt(token));
  const [least, most] = [-highestOf(values.map((value) => -value)), highestOf(values)];
  const always = (holds: (value: number, sighting: Sighting) => boolean): boolean =>
    all.every((each) => holds(Number(each.token), each));
  const nearness = ({ id }: Earlier): number =>
    all.reduce(
      (best, { token, numbers }) => Math.max(best, (Math.abs(Number(token)) + 1) / (Math.abs(numbers[id]) + 1)),
      0,
    );

  const isConvincing = all.length >= CONVINCING.values;
  const differs = ({ id }: Earlier): boolean => isConvincing && always((value, { numbers }) => value !== numbers[id]);
  const valueRuns = runs.map((run) => run.map(({ token }) => BigInt(token)));
  const permuted = earlier.find(
    ({ id }) => isRepeated && runs.every((run) => isPermutation(run, run[0]?.numbers[id] ?? 0)),
  );
  if (permuted) return `1..${permuted.name} distinct`;

  const isSettled = !isCount && isRepeated && all.length >= SETTLED.values && most <= SETTLED.highest && least >= -1n;
  const reach = isSettled
    ? highestOf([most, 1n])
    : roundedUp(highestOf([most, -least]) * (isCount ? LENGTH_REACH : 1n));
  const [ceiling] = earlier
    .filter(
      (other) =>
        !isSettled && always((value, { numbers }) => value <= numbers[other.id]) && nearness(other) * SAME_SCALE >= 1,
    )
    .sort((a, b) => Number(b.isNeighbour) - Number(a.isNeighbour) || nearness(a) - nearness(b));
  const neighbour = earlier.find(({ isNeighbour }) => isNeighbour);
  const isFloor = (other: Earlier): boolean =>
    other !== ceiling &&
    always((value, { numbers }) => value >= numbers[other.id]) &&
    all.some(({ token, numbers }) => Number(token) <= SAME_SCALE * (Math.abs(numbers[other.id]) + 1));
  const floor = neighbour && isFloor(neighbour) ? neighbour : undefined;

  const lowerBound = (): string => {
    if (floor) return differs(floor) ? `${floor.name}+1` : floor.name;
    // Among large values, -1 stands for "none".
    if (least < 0n) return least === -1n && isRepeated && most > SETTLED.highest ? '-1' : `-${short(reach)}`;
    return String(OPERATIONS.min(least, isConvincing && !isRepeated ? HIGHEST_FLOOR : 1n));
  };
  const upperBound = (): string => {
    // Such as the parents of a tree's vertices.
    if (
      isRepeated &&
      all.length >= SETTLED.values &&
      least > 0n &&
      most > 2n &&
      always((value, { place }) => value <= place)
    )
      return 'i';
    if (!ceiling) return short(reach);
    return differs(ceiling) && (least === 0n || !isRepeated) ? `${ceiling.name}-1` : ceiling.name;
  };
  const parities = new Set(values.map((value) => value & 1n));
  const conditions = [
    least < 0n && !isRepeated && isConvincing && !values.includes(0n) && `${name}!=0`,
    parities.size === 1 && new Set(values).size >= CONVINCING.parity && `${name}%2==${[...parities][0]}`,
    isRepeated && neighbour && !floor && ceiling && differs(neighbour) && `${name}!=${neighbour.name}`,
  ];
  return [`${lowerBound()}..${upperBound()}`, ...(isRepeated && !isCount ? modifiersOf(valueRuns) : []), ...conditions]
    .filter(Boolean)
    .join(' ');
}

export function decimalDomain(tokens: readonly string[]): string {
  const places = tokens.reduce((most, token) => Math.max(most, token.split('.')[1]?.length ?? 0), 0);
  const values = tokens.map(Number);
  const widest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const reach = widest <= 1 ? 1 : Number(roundedUp(BigInt(Math.ceil(widest))));
  const min = values.some((value) => value < 0) ? -reach : values.includes(0) ? 0 : 10 ** -places;
  return `${min.toFixed(places)}..${reach.toFixed(places)}`;
}

/** For a length that the input does not state. */
export const lengthBounds = (lengths: readonly number[]): string =>
  `${lengths.includes(0) ? 0 : 1}..${short(roundedUp(LENGTH_REACH * highestOf(lengths.map(BigInt))))}`;
