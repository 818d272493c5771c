// Finds the repeat whose rows are the edges of the graph that a statement speaks of.

import { printExpression } from '../../format/notation/print.js';
import { mentions } from '../../format/notation/syntax.js';
import type { Line } from '../../inputs/guess/outline.js';
import type { Language } from '../languages/language.js';
import { valueIn } from '../limits/expressions.js';
import { type Field, type GraphTrait, isSeenFrom, keyOfId, sizeText } from '../limits/field.js';
import { says } from '../text/marks.js';
import type { Ranges } from './ranges.js';

export interface Graph {
  readonly repeat: number;
  readonly ends: readonly Field[];
  readonly others: readonly Field[];
  /** `tree(n` or `graph(n, m, connected`, with no fields and no closing bracket. */
  readonly opening: string;
  readonly conditions: readonly string[];
  readonly isTree: boolean;
}

const repeatsIn = (lines: readonly Line[]): (Line & { kind: 'repeat' })[] =>
  lines.flatMap((line) => (line.kind === 'repeat' ? [line, ...repeatsIn(line.body)] : []));

function verticesOf(
  ends: readonly Field[],
  fields: readonly Field[],
  ranges: Ranges,
  edges: string,
): Field | undefined {
  const lone = fields.filter(
    (field) => isSeenFrom(field, ends[0]) && !field.isMany && field.type === 'integer' && !field.mention.isTestCount,
  );
  // In `a < b ≤ n`, the first end is bounded through the second.
  const { min } = ranges.of(ends[1], false);
  const bounded = min && mentions(min, ends[0].key) ? [ends[1], ends[1]] : ends;
  const stated = bounded.map((end) => ranges.of(end, false).max).flatMap((max) => (max ? [printExpression(max)] : []));
  if (stated.length > 0)
    return lone.find(
      ({ key }) =>
        stated.length === 2 && stated.every((max) => max === key || max === `${key}-1` || max === `${key}-2`),
    );
  return lone.find(
    ({ part, key }) =>
      key !== edges &&
      ends.every(({ runs }) =>
        runs.flat().every(({ token, numbers }) => Number(token) >= 0 && Number(token) <= numbers[part.id]),
      ),
  );
}

export function graphOf(
  lines: readonly Line[],
  fields: readonly Field[],
  ranges: Ranges,
  traits: readonly GraphTrait[],
  { language, isDirected }: { language: Language; isDirected: boolean },
): Graph | undefined {
  for (const { id, size, body } of repeatsIn(lines)) {
    const row = fields.filter(({ scope }) => scope.at(-1) === keyOfId(id));
    const [ends, others] = [row.slice(0, 2), row.slice(2)];
    const isEdge =
      ends.length === 2 && ends.every(({ type, part, isMany }) => type === 'integer' && !part.size && isMany);
    if (size === 'unstated' || body.length > 1 || !isEdge || others.some(({ part }) => part.size)) continue;
    const edges = sizeText(size);
    const vertices = verticesOf(ends, fields, ranges, edges);
    const counter = fields.find(({ key }) => key === edges);
    const words = [...row, ...(counter ? [counter] : [])].map(({ mention }) => mention.nouns.join(' ')).join(' ');
    const isSaid = says(words, language.edges) || traits.some((trait) => trait !== 'tree');
    // A statement often only implies that n-1 edges make a tree.
    const isTree =
      edges.replace(/[()]/g, '') === `${vertices?.key}-1` && (traits.includes('tree') || isSaid || others.length < 2);
    if (!vertices || !(isTree || isSaid)) continue;
    const least = ranges.of(ends[0], false).min;
    const isFromZero = least ? valueIn(least) === 0 : ends.some(({ tokens }) => tokens.includes('0'));
    const hasLoop = ends[0].tokens.some((token, at) => token === ends[1].tokens[at]);
    const isSimple = traits.includes('noRepeatedEdges') && !hasLoop;
    const options = [
      traits.includes('connected') && 'connected',
      isDirected && 'directed',
      traits.includes('acyclic') && 'acyclic',
      !isSimple && 'multi',
    ];
    const parts = isTree ? [`tree(${vertices.key}`] : [`graph(${vertices.key}`, edges, ...options];
    const mayLoop = hasLoop || isSimple || isTree;
    return {
      repeat: id,
      ends,
      others,
      opening: [...parts, isFromZero && 'from 0'].filter(Boolean).join(', '),
      conditions: mayLoop ? [] : ['u!=v'],
      isTree,
    };
  }
  return undefined;
}
