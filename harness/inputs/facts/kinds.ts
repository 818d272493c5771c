// Rows of one width may be of several kinds, which their first field names. Each kind then has rules of its own.

import { groupBy } from '../../base/collections.js';
import { chanceOf, type Fact, luckOf, valueText } from './fact.js';
import { isWhole, loneValue, type SeenField, type Sighting, sightingsOf } from './seen.js';

const MOST_KINDS = 4;
/** Values up to this size are codes, and not amounts. */
const LARGEST_CODE = 1;

const isCode = ({ token }: Sighting): boolean => Math.abs(Number(token)) <= LARGEST_CODE;

function kindOf(field: SeenField, all: readonly SeenField[]): SeenField | undefined {
  const first = field.earlier.find(({ block, shape }) => block === field.block && shape === 'column');
  const tokens = first && all.includes(first) ? sightingsOf(first).map(({ token }) => token) : [];
  const { size } = new Set(tokens);
  const isKind =
    size > 1 && size <= MOST_KINDS && tokens.length > size && tokens.every((token) => /^([0-4]|\D+)$/.test(token));
  return isKind ? first : undefined;
}

export function kindFacts(field: SeenField, all: readonly SeenField[]): Fact[] {
  const kind = field.shape === 'column' && isWhole(field) ? kindOf(field, all) : undefined;
  if (!kind) return [];
  const { name } = field;
  const sightings = sightingsOf(field);
  const others = field.earlier.filter(
    (other) =>
      other !== kind &&
      all.includes(other) &&
      isWhole(other) &&
      (other.block === field.block ? other.shape === 'column' : other.isCount),
  );
  const options = [
    {
      rule: `-${LARGEST_CODE}<=${name} and ${name}<=${LARGEST_CODE}`,
      words: 'far from 0',
      prior: 0.2,
      isForCodes: true,
      holds: isCode,
    },
    ...others.map((other) => {
      const isInRow = other.block === field.block;
      return {
        rule: `${name}${isInRow ? '>=' : '<='}${other.name}`,
        words: `${isInRow ? 'less' : 'more'} than ${other.name}`,
        prior: 0.1,
        // Codes stay within any count by chance.
        isForCodes: false,
        holds: ({ token, around }: Sighting) => (isInRow ? 1 : -1) * (Number(token) - loneValue(around, other)) >= 0,
      };
    }),
  ].filter(({ holds }) => !sightings.every(holds));
  return [...groupBy(sightings, ({ around }) => around[kind.name]?.[0] ?? '')].flatMap(([token, rows]) =>
    options
      .filter(({ holds, isForCodes }) => rows.every(holds) && isForCodes === rows.every(isCode))
      .map(({ rule, words, prior }) => ({
        rule: `${kind.name}!=${valueText(kind, token)} or ${rule}`,
        claim: `${name} may be ${words} where ${kind.name} is ${token}`,
        chance: chanceOf(prior, luckOf(0.55, rows.length)),
      })),
  );
}
