// The bounds and conditions of a field of numbers. Samples state none, so these stay near what they show.

import { OPERATIONS } from '../../format/notation/arithmetic.js';
import type { Sighting } from './outline.js';
export const T: Record<string, number> = {
  reach: 1,
  strict: 0,
  parity: 4,
  distinct: 3,
  lone: 1,
  floor: 0,
  lower: 1,
  upper: 1,
  ...JSON.parse(process.env.TUNE ?? '{}'),
};

/** An earlier number that a field's bounds may name. */
export interface Earlier {
  readonly id: number;
  readonly name: string;
  readonly isCount: boolean;
  /** Whether it stands just before the field, on the same line. */
  readonly isNeighbour: boolean;
}

/** With this many values, the highest that was seen is likely to be the bound itself. */
const SETTLED = { values: 6, highest: 4 };
/** A field that never comes within this factor of an earlier one has another scale, and is not bound by it. */
const SAME_SCALE = 4;

const short = (bound: bigint): string => String(bound).replace(/(?<=\d)0{4,}$/, (zeros) => `e${zeros.length}`);
const highestOf = (values: readonly bigint[]): bigint => values.reduce((a, b) => OPERATIONS.max(a, b) as bigint);

/** The first of 10, 20, 50, 100 and so on that is no less. */
function roundedUp(value: bigint): bigint {
  for (let unit = 10n; ; unit *= 10n)
    for (const multiple of T.reach >= 1 ? [1n] : [1n, 2n, 5n])
      if (multiple * unit >= value) return multiple * unit * (T.reach > 1 ? 10n : 1n);
}

const holdsBetweenNeighbours = (
  runs: readonly (readonly bigint[])[],
  holds: (a: bigint, b: bigint) => boolean,
): boolean => runs.every((run) => run.every((value, at) => at === 0 || holds(run[at - 1], value)));

function modifiersOf(runs: readonly (readonly bigint[])[]): string[] {
  if (runs.every((run) => run.length < T.distinct) && runs.filter((run) => run.length > 1).length < 3) return [];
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
  const isSettled = !isCount && all.length >= SETTLED.values && most <= SETTLED.highest && least >= -1n;
  const reach = isSettled ? highestOf([most, 1n]) : roundedUp(highestOf([most, -least]));

  const ceilings = earlier.filter(
    (other) =>
      T.upper && always((value, { numbers }) => value <= numbers[other.id]) && nearness(other) * SAME_SCALE >= 1,
  );
  const [ceiling] = ceilings.sort((a, b) => Number(b.isCount) - Number(a.isCount) || nearness(b) - nearness(a));
  const neighbour = earlier.find(({ isNeighbour }) => isNeighbour);
  const floor =
    T.lower &&
    neighbour &&
    neighbour !== ceiling &&
    always((value, { numbers }) => value >= numbers[neighbour.id]) &&
    all.some(({ token, numbers }) => Number(token) <= SAME_SCALE * (Math.abs(numbers[neighbour.id]) + 1))
      ? neighbour
      : undefined;
  const differs = (other: Earlier): boolean => always((value, { numbers }) => value !== numbers[other.id]);
  const isParent =
    isRepeated && all.length >= SETTLED.values && most > 2n && always((value, { place }) => value <= place);

  let min =
    least < 0n ? (least === -1n && most > SETTLED.highest ? '-1' : `-${short(reach)}`) : least === 0n ? '0' : '1';
  if (T.floor && least >= 2n && !isRepeated)
    min = T.floor === 1 ? '2' : T.floor === 2 ? (isCount ? '2' : '1') : String(least < 3n ? least : 3n);
  if (floor) min = (T.strict || isRepeated) && differs(floor) ? `${floor.name}+1` : floor.name;
  let max = short(reach);
  if (ceiling && !isSettled)
    max = (T.strict || (least === 0n && isRepeated)) && differs(ceiling) ? `${ceiling.name}-1` : ceiling.name;
  if (isParent) max = 'i';

  const parities = new Set(values.map((value) => value & 1n));
  const conditions = [
    parities.size === 1 && new Set(values).size >= T.parity && `${name}%2==${[...parities][0]}`,
    isRepeated &&
      neighbour &&
      !floor &&
      ceiling &&
      all.length >= 3 &&
      differs(neighbour) &&
      `${name}!=${neighbour.name}`,
  ];
  const modifiers = isRepeated && !isCount ? modifiersOf(runs.map((run) => run.map(({ token }) => BigInt(token)))) : [];
  return [`${min}..${max}`, ...modifiers, ...conditions].filter(Boolean).join(' ');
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
  `${lengths.includes(0) ? 0 : 1}..${short(roundedUp(highestOf(lengths.map(BigInt))))}`;
