// The facts that some samples share, and a notation with some of them as rules.

import { UserError } from '../../base/errors.js';
import type { Format } from '../../format/io.js';
import { formatOfItems, type NotationValue } from '../../format/notation/compile.js';
import { parseNotation } from '../../format/notation/parse.js';
import { printNotation } from '../../format/notation/print.js';
import { type Item, NotationFault } from '../../format/notation/syntax.js';
import { parse } from '../../format/reader.js';
import type { Sample } from '../../model/problem.js';
import { CHANCES, type Fact } from './fact.js';
import { graphFacts } from './graphs.js';
import { gridFacts } from './grids.js';
import { kindFacts } from './kinds.js';
import { listFacts } from './lists.js';
import { queryFacts } from './queries.js';
import { decimalFacts, rangeFacts } from './ranges.js';
import { relationFacts } from './relations.js';
import { withBound, withRule } from './rules.js';
import { type SeenField, seenIn } from './seen.js';
import { spellingFacts } from './spellings.js';
import { dateFacts, valueFacts } from './values.js';
import { wordFacts } from './words.js';

export type Example = Pick<Sample, 'input' | 'output'>;

/** Each proposes facts about one field. One that does not read every sample is dropped, so they may be generous. */
const TEMPLATES: readonly ((field: SeenField, all: readonly SeenField[]) => Fact[])[] = [
  rangeFacts,
  valueFacts,
  relationFacts,
  kindFacts,
  listFacts,
  gridFacts,
  wordFacts,
  spellingFacts,
  dateFacts,
  decimalFacts,
];
const MOST = { facts: 150, sampleLength: 20_000 };

/** Undefined if the work meets a fault in a notation or in an input. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError || error instanceof NotationFault) return undefined;
    throw error;
  }
}

/** A tree that was put together has no true offsets, so it is printed and read again. */
export const formatOfTree = (items: readonly Item[]): Format<NotationValue> =>
  formatOfItems(parseNotation(printNotation(items)));

export const reads = (format: Format<unknown>, text: string): boolean =>
  unlessRefused(() => parse(format, text, false)) !== undefined;

export function readsAll(items: readonly Item[], texts: readonly string[]): boolean {
  const format = unlessRefused(() => formatOfTree(items));
  return format !== undefined && texts.every((text) => reads(format, text));
}

/** The likeliest first. */
export function factsOf(items: readonly Item[], samples: readonly Example[]): Fact[] {
  const texts = samples.map(({ input }) => input);
  const short = samples.filter(({ input }) => input.length <= MOST.sampleLength);
  const fields = (short.length > 0 && unlessRefused(() => seenIn(items, short))) || [];
  const proposed = [
    ...fields.flatMap((field) =>
      TEMPLATES.flatMap((template) => template(field, fields)).map((fact) => ({ ...fact, field: field.name })),
    ),
    ...(fields.length > 0 ? [graphFacts, queryFacts].flatMap((template) => template(items, short.length)) : []),
  ];
  const ranked = proposed.filter(({ chance }) => chance >= CHANCES.least).sort((a, b) => b.chance - a.chance);
  return ranked
    .filter(({ rule }, at) => ranked.findIndex((other) => other.rule === rule) === at)
    .slice(0, MOST.facts)
    .filter(({ rule }) => unlessRefused(() => readsAll(withRule(items, rule), texts)));
}

type Adding = (items: readonly Item[], fact: Fact) => Item[];

/** The notation cannot join every two rules, so a fact that would spoil it for the samples is left out. */
export function withFacts(
  items: readonly Item[],
  facts: readonly Fact[],
  texts: readonly string[],
  add: Adding = (tree, { rule }) => withRule(tree, rule),
): readonly Item[] {
  const all = facts.reduce(add, items);
  if (readsAll(all, texts)) return all;
  return facts.reduce((tree, fact) => {
    const next = add(tree, fact);
    return readsAll(next, texts) ? next : tree;
  }, items);
}

/** The same for a format that people read: the tightest comparison on each side of a field becomes its bound. */
export function withFactsAsBounds(
  items: readonly Item[],
  facts: readonly Fact[],
  texts: readonly string[],
): readonly Item[] {
  const needed = facts.filter(({ rule }) => !facts.some(({ implies }) => implies === rule));
  const isBound = ({ bound }: Fact): boolean =>
    needed.find((other) => other.bound?.name === bound?.name && other.bound?.side === bound?.side)?.bound === bound;
  const ordered = needed.toSorted((a, b) => Number(!a.bound) - Number(!b.bound));
  return withFacts(items, ordered, texts, (tree, fact) =>
    fact.bound && isBound(fact) ? withBound(tree, fact.bound) : withRule(tree, fact.rule),
  );
}
