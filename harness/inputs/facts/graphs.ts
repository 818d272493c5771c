// What the edges of a graph may keep to. Whether they do is left to reading the samples.

import { printExpression } from '../../format/notation/print.js';
import type { Item } from '../../format/notation/syntax.js';
import { chanceOf, type Fact, luckOf } from './fact.js';
import { allItems } from './seen.js';

/** The weights go no higher than one of these in many samples, with the chance that this is a rule. */
const HEAVIEST = [
  [1, 0.3],
  [2, 0.4],
  [3, 0.1],
  [5, 0.03],
];

export function graphFacts(items: readonly Item[], samples: number): Fact[] {
  const graph = allItems(items).find((item) => item.kind === 'graph');
  if (!graph) return [];
  const { vertices, edges, options } = graph;
  const fact = (rule: string, claim: string, prior: number, luck: number): Fact => ({
    rule,
    claim,
    chance: chanceOf(prior, luckOf(luck, samples)),
  });
  const inOrder = fact('u<v', 'an edge may name its higher end first', 0.1, 0.6);
  const weights = (graph.weight ? HEAVIEST : []).map(([most, chance]) => ({
    rule: `w<=${most}`,
    claim: `an edge may weigh more than ${most}`,
    chance,
    topic: 'w max',
    isRange: true,
  }));
  if (!edges) return [inOrder, ...weights];
  const withOption = (option: string): string =>
    `graph(${printExpression(vertices)},${printExpression(edges)},${option})`;
  return [
    inOrder,
    ...weights,
    ...(options.simple === false
      ? [
          fact('u!=v', 'an edge may join a vertex to itself', 0.8, 0.95),
          { ...fact(withOption('simple'), 'two edges may join the same vertices', 0.4, 0.9), implies: 'u!=v' },
        ]
      : []),
    ...(options.connected ? [] : [fact(withOption('connected'), 'the graph may fall apart', 0.35, 0.7)]),
    ...(options.acyclic ? [] : [fact(withOption('directed,acyclic'), 'the edges may form a cycle', 0.1, 0.75)]),
  ];
}
