// What all the values of one field have in common.

import { isPrime } from '../../format/notation/rules/prime.js';
import { placesFrom } from '../../format/schedule.js';
import { chanceOf, type Fact, luckOf } from './fact.js';
import { isWhole, type SeenField, sightingsOf } from './seen.js';

const WIDEST_SET = 12;
const LARGEST_TESTED = 1e12;

function remainderFacts({ name, shape, isCount }: SeenField, values: readonly number[]): Fact[] {
  const tries = new Set(values).size;
  const prior = shape === 'lone' ? 0.008 : 0.003;
  const shared = (divisor: number): number | undefined => {
    const remainders = new Set(values.map((value) => ((value % divisor) + divisor) % divisor));
    return remainders.size === 1 ? [...remainders][0] : undefined;
  };
  const parity = shared(2);
  const facts: Fact[] = [];
  const isEvenCount = isCount && parity === 0;
  if (parity !== undefined && tries >= (isEvenCount ? 2 : 3))
    facts.push({
      rule: `${name}%2==${parity}`,
      claim: `${name} may be ${parity ? 'even' : 'odd'}`,
      // People like round numbers, and those are even.
      chance: chanceOf(
        isEvenCount && values.length > 3 ? 0.042 : prior,
        values.every((value) => value % 10 === 0) ? 1 : 0.5 ** (tries + (values.length > tries ? 1 : 0)) / 1.5,
      ),
    });
  for (const divisor of [3, 4, 5, 10])
    if (shared(divisor) === 0)
      facts.push({
        rule: `${name}%${divisor}==0`,
        claim: `${name} may be no multiple of ${divisor}`,
        chance: chanceOf(prior / 4, luckOf(divisor < 5 ? 0.3 : 0.7, tries)),
        topic: `${name} multiple`,
      });
  return facts;
}

export function valueFacts(field: SeenField): Fact[] {
  const { name, shape, item } = field;
  const sightings = sightingsOf(field);
  const values = sightings.map(({ token }) => Number(token));
  if (!isWhole(field) || values.some((value) => Math.abs(value) > LARGEST_TESTED)) return [];
  const seen = new Set(values);
  const [least, most] = [Math.min(...seen), Math.max(...seen)];
  const facts = remainderFacts(field, values);
  if (least < 0 && !seen.has(0))
    facts.push({ rule: `${name}!=0`, claim: `${name} may be 0`, chance: chanceOf(0.12, luckOf(0.88, values.length)) });
  if (values.every(isPrime))
    facts.push({
      rule: `prime(${name})`,
      claim: `${name} may be no prime`,
      chance: chanceOf(
        0.004,
        [...seen].reduce((luck, value) => luck / Math.max(1.5, Math.log(value)), 1),
      ),
    });
  if (most >= 4 && values.every((value) => Number.isInteger(Math.log2(value))))
    facts.push({
      rule: `${name}:{${placesFrom(0, Math.log2(most) + 3)
        .map((power) => 2 ** power)
        .filter((value) => value >= Math.min(least, 2))}}`,
      claim: `${name} may be no power of 2`,
      chance: chanceOf(
        0.008,
        [...seen].reduce((luck, value) => luck * Math.min(1, 1.5 / Math.sqrt(value)), 1),
      ),
    });
  const isCodes = shape !== 'lone' && item.domain.kind === 'numbers' && most - least < WIDEST_SET;
  for (const gap of isCodes ? placesFrom(least, most - least).filter((value) => value && !seen.has(value)) : [])
    facts.push({
      rule: `${name}!=${gap}`,
      claim: `${name} may hold ${gap}`,
      chance: chanceOf(0.002, (1 - 1 / (most - least + 1)) ** (values.length - seen.size)),
      isRange: true,
    });
  return facts;
}

export function dateFacts(field: SeenField): Fact[] {
  const { name } = field;
  if (!isWhole(field) || !sightingsOf(field).every(({ token }) => /^[1-9]\d{3}(0[1-9]|1[0-2])[0-3]\d$/.test(token)))
    return [];
  const claim = `${name} may be no date`;
  return [
    { rule: `1<=${name}/100%100<=12 1<=${name}%100<=31`, claim, chance: 0.5, topic: claim },
    { rule: `${name}%100<=28`, claim, chance: 0.2, topic: claim },
  ];
}
