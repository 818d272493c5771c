// What the order of the queries may keep to. Whether it does is left to reading the samples.

import type { Item } from '../../format/notation/syntax.js';
import { chanceOf, type Fact, luckOf, quoted } from './fact.js';
import { allItems } from './seen.js';

export function queryFacts(items: readonly Item[], samples: number): Fact[] {
  const kinds = allItems(items).find((item) => item.kind === 'choice')?.kinds ?? [];
  const written = (token: string): string => (/^\d+$/.test(token) ? token : quoted(token));
  return kinds.flatMap(({ token, body }) => [
    {
      rule: `i>1 or kind==${written(token)}`,
      claim: `the first query may be other than ${token}`,
      chance: chanceOf(0.08, luckOf(0.7, samples)),
    },
    // A query with no fields may well take out what another has put in.
    ...kinds
      .filter((other) => body.length === 0 && other.body.length > 0)
      .map((other) => ({
        rule: `count(kind,${written(token)})<=count(kind,${written(other.token)})`,
        claim: `queries ${token} may outnumber the queries ${other.token} before them`,
        chance: chanceOf(0.15, luckOf(0.7, samples)),
      })),
  ]);
}
