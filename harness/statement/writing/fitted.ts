// Holds a statement's limits to its samples. A limit that a sample breaks was misread, and is left out.

import { groupBy } from '../../base/collections.js';
import { draw } from '../../format/drawer.js';
import { printNotation } from '../../format/notation/print.js';
import type { Item } from '../../format/notation/syntax.js';
import { streamOf } from '../../format/random.js';
import { CHANCES, type Fact } from '../../inputs/facts/fact.js';
import {
  type Example,
  factsOf,
  formatOfTree,
  readsAll,
  unlessRefused,
  withFactsAsBounds,
} from '../../inputs/facts/facts.js';
import { namesIn } from '../../inputs/facts/seen.js';
import type { Limit } from '../limits/field.js';
import { type Laid, type Written, written } from './write.js';

const DRAWING = { attempts: 60 };
/** A fact about a field that the statement does bound must be this likely. */
const LIKELY = 0.7;

export interface Fitted extends Written {
  readonly limits: readonly Limit[];
}

const isDrawable = (items: readonly Item[]): boolean =>
  ['a', 'b', 'c'].some((seed) => unlessRefused(() => draw(formatOfTree(items), streamOf(seed), 'small', DRAWING)));

/** The format with as many of the limits as the samples and the notation allow. `textsOf` writes the samples for a format. */
export function fitted(
  laid: Laid,
  all: readonly Limit[],
  textsOf: (items: readonly Item[]) => readonly string[] | undefined,
): Fitted | undefined {
  const tried = (limits: readonly Limit[]): Fitted | undefined => {
    const format = unlessRefused(() => written(laid, limits));
    const texts = format && textsOf(format.items);
    return texts && readsAll(format.items, texts) && isDrawable(format.items) ? { ...format, limits } : undefined;
  };
  const whole = tried(all);
  if (whole) return whole;
  // The parts of an alphabet hold only together, and a rule may need the bounds.
  const units = groupBy(all, (limit) =>
    'field' in limit && limit.kind !== 'range' ? limit.kind + limit.field.key : limit,
  );
  const isRule = ([{ kind }]: readonly Limit[]): number => Number(kind === 'rule' || kind === 'graph');
  return [...units.values()]
    .sort((a, b) => isRule(a) - isRule(b))
    .reduce((format, unit) => tried([...(format?.limits ?? []), ...unit]) ?? format, tried([]));
}

/** What the samples all do may be what the statement leaves out, or what was not understood. */
export function withLikelyFacts(
  { items, guessed }: Written,
  samples: readonly Example[],
  hasUnread: boolean,
): readonly Item[] {
  if (samples.length === 0 || (guessed.size === 0 && !hasUnread)) return items;
  const [names, text] = [[...guessed.values()], printNotation(items)];
  const isWanted = ({ chance, rule, isRange, bound }: Fact): boolean =>
    (bound ? [bound.name] : namesIn(rule)).some((name) => names.includes(name))
      ? chance >= CHANCES.firm
      : hasUnread && chance >= LIKELY && !isRange && !bound && !rule.includes(':');
  const facts = factsOf(items, samples).filter((fact) => isWanted(fact) && !text.includes(fact.rule));
  const ruled = withFactsAsBounds(
    items,
    facts,
    samples.map(({ input }) => input),
  );
  return isDrawable(ruled) ? ruled : items;
}
