// A validator of queries often keeps a size, which some kinds raise and others lower, and requires that it is not 0.

import { KIND, literal } from './layout.js';
import type { Comparison, Trace } from './trace.js';

const MOST_KINDS = 7;
const FEWEST_SIGHTINGS = 10;

interface Sighting {
  /** How many queries of each kind there have been, with this one. */
  readonly counts: ReadonlyMap<string, number>;
  readonly comparator: string;
  /** The left side less the right. */
  readonly difference: number;
}

/** Each way to give the kinds the weights -1, 0 and 1. */
const weightsFor = (kinds: number): number[][] =>
  kinds === 0 ? [[]] : weightsFor(kinds - 1).flatMap((rest) => [0, 1, -1].map((weight) => [...rest, weight]));

function conditionOn(sightings: readonly Sighting[], kinds: readonly string[]): string | undefined {
  const rest = (weights: readonly number[], { counts, difference }: Sighting): number =>
    kinds.reduce((left, kind, at) => left - weights[at] * (counts.get(kind) ?? 0), difference);
  const weights = weightsFor(kinds.length).find((each) =>
    sightings.every((sighting) => rest(each, sighting) === rest(each, sightings[0])),
  );
  if (!weights?.includes(1) || !weights.includes(-1)) return undefined;
  const counted = (weight: number): string =>
    `count(${[KIND, ...kinds.filter((_, at) => weights[at] === weight).map(literal)].join(',')})`;
  const offset = rest(weights, sightings[0]);
  return `${counted(1)}${offset > 0 ? '+' : ''}${offset || ''}${sightings[0].comparator}${counted(-1)}`;
}

/** Conditions on how many queries of each kind there have been. Each is for the kind that the validator checks it in. */
export function tallyConditionsOf(traces: readonly Trace[]): string[] {
  const seen = new Map<string, { kind: string; sightings: Sighting[] }>();
  const kinds = new Set<string>();
  for (const { calls } of traces) {
    let [counts, kind] = [new Map<string, number>(), ''];
    const note = ({ id, comparator, sides: [left, right] }: Comparison): void => {
      if (!kind || left === undefined || right === undefined) return;
      const group = seen.get(`${id} ${kind}`) ?? { kind, sightings: [] };
      group.sightings.push({ counts, comparator, difference: Number(left - right) });
      seen.set(`${id} ${kind}`, group);
    };
    for (const { role, token, comparisons } of calls) {
      if (role.field === KIND) {
        kind = token;
        kinds.add(kind);
        counts = new Map(role.place === 1 ? [] : counts);
        counts.set(kind, (counts.get(kind) ?? 0) + 1);
      }
      comparisons.forEach(note);
    }
  }
  if (kinds.size > MOST_KINDS) return [];
  return [...seen.values()].flatMap(({ kind, sightings }) => {
    const condition = sightings.length >= FEWEST_SIGHTINGS && conditionOn(sightings, [...kinds].sort());
    return condition ? [`${KIND}!=${literal(kind)} or ${condition}`] : [];
  });
}
