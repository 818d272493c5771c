// Words such as 2d6+1 or A-12 have a grammar. Any mix of their letters is seldom legal, and their own shapes mostly are.

import { groupBy } from '../../base/collections.js';
import type { Fact } from './fact.js';
import { type SeenField, sightingsOf } from './seen.js';

const RUNS = /[0-9]+|[a-z]+|[A-Z]+|./gu;
const MOST = { runs: 16, words: 30, length: 600 };

const escaped = (text: string): string => text.replace(/[\\^$.|?*+()[\]{}/]/g, '\\$&');
const oneOf = (options: readonly string[]): string => (options.length > 1 ? `(${options.join('|')})` : options[0]);
const kindOf = (run: string): string =>
  run
    .replace(/^\d+$/, '0')
    .replace(/^[a-z]+$/, 'a')
    .replace(/^[A-Z]+$/, 'A');
const times = (least: number, most: number): string =>
  least === most ? (least === 1 ? '' : `{${least}}`) : `{${least},${most}}`;

const seenRuns = (runs: readonly string[]): string => oneOf([...new Set(runs)].map(escaped));

/** For the runs that stand at one place of some words of one shape. */
function patternOfRuns(runs: readonly string[]): string {
  const lengths = runs.map(({ length }) => length);
  const [least, most] = [Math.min(...lengths), Math.max(...lengths)];
  if (kindOf(runs[0]) !== '0') return seenRuns(runs);
  if (runs.some((run) => /^0./.test(run))) return `[0-9]${times(least, most)}`;
  return oneOf([...(runs.includes('0') ? ['0'] : []), `[1-9]${most > 1 ? `[0-9]${times(0, most - 1)}` : ''}`]);
}

export function spellingFacts(field: SeenField): Fact[] {
  const { name, shape, item } = field;
  const { kind } = item.domain;
  if (item.domain.kind === 'letters' && item.domain.alphabets.length > 1) return [];
  if (shape === 'grid' || (kind !== 'letters' && kind !== 'pattern') || (item.length && !('min' in item.length)))
    return [];
  const words = [...new Set(sightingsOf(field).map(({ token }) => token))];
  const all = words.join('');
  const hasSigns = /[^\p{L}\d.,!?' ]/u.test(all) || /\d[.,]|[.,]\d/.test(all);
  const isMixed = /[\p{L}\d]/u.test(all) && (hasSigns || (/\d/.test(all) && /\p{L}/u.test(all)));
  if (!isMixed || words.length > MOST.words || all.length > MOST.length) return [];
  const split = words.map((word) => word.match(RUNS) ?? []);
  const shapes = [...groupBy(split, (runs) => runs.map(kindOf).join('')).values()];
  const ruleWith = (ofRuns: (runs: readonly string[]) => string): string =>
    `${name}:/${shapes.map((alike) => alike[0].map((_, at) => ofRuns(alike.map((runs) => runs[at]))).join('')).join('|')}/`;
  const isRegular = split.every(({ length }) => length <= MOST.runs) && (hasSigns || 2 * shapes.length <= words.length);
  const fact = (rule: string, words: string, chance: number): Fact => ({
    rule,
    claim: `${name} may ${words}`,
    chance,
    topic: `${name} spelling`,
    isRange: true,
  });
  // The numbers of times and dates have bounds that no digit shows.
  const isTime = words.every((word) => /^\d+(:\d+)+$|^\d+([./-]\d+){2}$/.test(word));
  return [
    ...(kind === 'pattern'
      ? []
      : [fact(ruleWith(patternOfRuns), 'be spelled unlike any sample', isRegular ? 0.6 : 0.2)]),
    fact(ruleWith(seenRuns), 'hold a number that no sample has there', isTime ? 0.5 : 0.12),
    fact(`${name}:/${words.map(escaped).join('|')}/`, 'be a word that no sample has', 0.04),
  ];
}
