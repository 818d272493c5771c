// How far a field's values go in the samples. Each step beyond that is a fact of its own, so it is taken apart.

import { OPERATIONS } from '../../format/notation/arithmetic.js';
import { chanceOf, type Fact, luckOf } from './fact.js';
import { boundsOf, wholeOf } from './rules.js';
import { isWhole, type SeenField, sightingsOf } from './seen.js';

/** How often a statement's lower bound is at least 1, 2, 3, or more. */
const FLOORS = { count: [0.9, 0.16, 0.05, 0.03], lone: [0.7, 0.07, 0.025, 0.025], item: [0.6, 0.025, 0.012, 0.012] };
const DIGITS = 4;

export const extremesOf = (values: readonly bigint[]): [least: bigint, most: bigint] => [
  values.reduce((a, b) => OPERATIONS.min(a, b) as bigint),
  values.reduce((a, b) => OPERATIONS.max(a, b) as bigint),
];

interface Measure {
  readonly field: SeenField;
  /** In the notation. */
  readonly text: string;
  readonly role: keyof typeof FLOORS;
  readonly isLength: boolean;
  valuesOf(field: SeenField): bigint[];
  claim(value: bigint): string;
}

function measuresOf(field: SeenField): Measure[] {
  const { name, shape, isCount, item } = field;
  const isWord = item.domain.kind === 'letters';
  const ofValues: Measure = {
    field,
    text: name,
    role: isCount ? 'count' : shape === 'lone' || field.isAsked ? 'lone' : 'item',
    isLength: false,
    valuesOf: (seen) => sightingsOf(seen).map(({ token }) => BigInt(token)),
    claim: (value) => `${name} may ${shape === 'list' || shape === 'grid' ? 'hold' : 'be'} ${value}`,
  };
  const ofLengths: Measure = {
    field,
    text: `len(${name})`,
    role: 'lone',
    isLength: true,
    valuesOf: (seen) =>
      isWord
        ? sightingsOf(seen).map(({ token }) => BigInt([...token].length))
        : seen.runs.map(({ sightings }) => BigInt(sightings.length)),
    claim: (value) => `${name} may have ${value} ${isWord ? 'letter' : 'item'}${value === 1n ? '' : 's'}`,
  };
  return [...(isWhole(field) ? [ofValues] : []), ...(shape !== 'grid' && boundsOf(item, true) ? [ofLengths] : [])];
}

function stepFact(measure: Measure, side: 'min' | 'max', step: bigint, chance: number): Fact {
  const { field, text, valuesOf, claim } = measure;
  return {
    rule: `${text}${side === 'min' ? '>=' : '<='}${step}`,
    claim: (fields) => {
      const [least, most] = extremesOf(valuesOf(fields.find(({ name }) => name === field.name) ?? field));
      return claim(side === 'min' ? least : most);
    },
    chance,
    topic: `${text} ${side}`,
    isRange: true,
  };
}

function floorFacts(measure: Measure, values: readonly bigint[]): Fact[] {
  const [least, most] = extremesOf(values);
  const priors = FLOORS[measure.role];
  // Samples of a list seldom go out of their way to show its least value.
  const share = measure.role === 'item' ? Math.min(0.2, 1 / Number(most)) : 0.2;
  const steps = [1n, 2n, 3n]
    .filter((step) => step <= least)
    .map(
      (step) =>
        [
          step,
          chanceOf(priors[Number(step) - 1], luckOf(1 - share * Math.max(1, Number(step) - 1), values.length)),
        ] as const,
    );
  const width = String(least).length;
  // Years, dates and the like have so many digits always.
  if (least > 0n && width >= DIGITS && width === String(most).length)
    steps.push([10n ** BigInt(width - 1), chanceOf(0.12, luckOf(0.4, new Set(values).size))]);
  if (least > 3n || least < 0n) steps.push([least, priors[3]]);
  return steps.map(([step, chance]) => stepFact(measure, 'min', step, chance));
}

function ceilingFacts(measure: Measure, values: readonly bigint[]): Fact[] {
  const [least, most] = extremesOf(values);
  const { role, field } = measure;
  const kinds = new Set(values).size;
  // Few values that come again and again are all that there are.
  const isFew = role !== 'count' && !measure.isLength && least >= -1n && least <= 1n && most <= 9n;
  const prior = most <= 2n ? (role === 'lone' ? 0.15 : 0.3) : most <= 4n ? 0.06 : most === 9n ? 0.1 : 0.015;
  const atMost = isFew ? chanceOf(prior, luckOf(most <= 2n ? 0.7 : 0.9, values.length - kinds)) : 0.015;
  const steps: [bigint, number][] = [[most, Math.min(atMost, most > 4n ? 0.15 : 1)]];
  const next = [9n, 10n, 20n, 50n].filter((step) => step > most && (step !== 9n || field.shape !== 'lone'));
  for (const step of next)
    steps.push([
      step,
      step === 9n && field.shape === 'grid'
        ? 0.12
        : role === 'item'
          ? 0.02
          : step === 10n && role === 'lone'
            ? 0.08
            : 0.04,
    ]);
  return steps.map(([step, chance]) => stepFact(measure, 'max', step, chance));
}

export function rangeFacts(field: SeenField): Fact[] {
  return measuresOf(field).flatMap((measure) => {
    const values = measure.valuesOf(field);
    const bounds = boundsOf(field.item, measure.isLength);
    const isNews = ({ rule, topic }: Fact): boolean => {
      const step = BigInt(rule.split('=')[1]);
      const isFloor = topic?.endsWith('min');
      const own = wholeOf(bounds?.[isFloor ? 'min' : 'max']);
      return own === undefined || (isFloor ? step > own : step < own);
    };
    return [...floorFacts(measure, values), ...ceilingFacts(measure, values)].filter(isNews);
  });
}

export function decimalFacts(field: SeenField): Fact[] {
  const { name, item } = field;
  if (item.domain.kind !== 'numbers' || isWhole(field)) return [];
  const values = sightingsOf(field).map(({ token }) => Number(token));
  const places = Math.max(
    ...[item.domain.min, item.domain.max].map((end) => (end.kind === 'number' && end.places) || 0),
  );
  const [least, most] = [Math.min(...values), Math.max(...values)].map((value) => value.toFixed(places));
  return [
    {
      rule: `${name}:${least}..${most}`,
      claim: `${name} may lie outside ${least} to ${most}`,
      chance: 0.08,
      isRange: true,
    },
  ];
}
