// The fields of a layout, and what a statement may say of them.

import type { Comparator } from '../../format/notation/arithmetic.js';
import type { Expression } from '../../format/notation/syntax.js';
import { type Line, type Part, type Sighting, type Size, sizeAt } from '../../inputs/guess/outline.js';
import { type StatedSize, sizesFrom } from '../../inputs/guess/outlines.js';
import type { Layout } from '../layout/fit.js';
import type { Mention } from '../layout/sketch.js';

export interface Field {
  readonly part: Part;
  /** Its name in the notation until the end, when it gets the statement's. */
  readonly key: string;
  readonly mention: Mention;
  /** The repeats and the kind of query that it stands in, from the outside. */
  readonly scope: readonly string[];
  /** The parts of its line. */
  readonly row: readonly Part[];
  readonly runs: readonly (readonly Sighting[])[];
  readonly tokens: readonly string[];
  readonly isCount: boolean;
  /** Whether one test has several of its values. */
  readonly isMany: boolean;
  /** How many, where the input states that. */
  readonly count?: StatedSize;
  type: 'integer' | 'decimal' | 'word';
  /** The count that the samples show to be the length of each of its words. */
  readonly wordSize?: StatedSize;
}

export interface Comparison {
  readonly kind: 'comparison';
  readonly left: Expression;
  readonly comparator: Comparator;
  readonly right: Expression;
}

export type GraphTrait = 'tree' | 'connected' | 'acyclic' | 'noLoops' | 'noRepeatedEdges' | 'mayRepeatEdges';

export type Limit =
  | Comparison
  | { readonly kind: 'options'; readonly field: Field; readonly options: readonly string[] }
  /** Several add up to one alphabet. */
  | { readonly kind: 'letters'; readonly field: Field; readonly letters: string }
  /** Both bounds, in the notation. */
  | { readonly kind: 'range'; readonly field: Field; readonly text: string }
  | { readonly kind: 'places'; readonly field: Field; readonly places: number }
  /** In the notation. */
  | { readonly kind: 'rule'; readonly text: string }
  | { readonly kind: 'graph'; readonly trait: GraphTrait };

export const keyOfId = (id: number): string => `f${id}`;

export const sizeText = ({ rule, of }: StatedSize): string => rule.text(keyOfId(of[0]), keyOfId(of[1]));

const countsIn = (lines: readonly Line[]): number[] =>
  lines.flatMap((line) => {
    const parts = line.kind === 'row' ? line.parts : line.kind === 'choice' ? [...line.kinds.values()].flat() : [line];
    const own = parts.flatMap(({ size }) => (typeof size === 'object' ? size.of : []));
    return line.kind === 'repeat' ? [...own, ...countsIn(line.body)] : own;
  });

function wordSizeOf(sightings: readonly Sighting[], earlier: readonly Field[]): StatedSize | undefined {
  if (!sightings.some(({ token }) => token.length > 1)) return undefined;
  const lone = earlier.filter(({ type, isMany, mention }) => type === 'integer' && !isMany && !mention.isTestCount);
  const unusedFirst = lone.toSorted((a, b) => Number(a.isCount) - Number(b.isCount));
  return sizesFrom(unusedFirst.map(({ part }) => part.id)).find(
    (size) => size.rule.cost === 0 && sightings.every((each) => sizeAt(size, each) === [...each.token].length),
  );
}

function typeOf(
  { kind, length, isJoined }: Mention,
  part: Part,
  tokens: readonly string[],
  isRowOfGrid: boolean,
): Field['type'] {
  const isWordy = kind === 'word' || kind === 'text' || kind === 'letter' || (isJoined && !part.size);
  if (tokens.length === 0) return isWordy ? 'word' : kind === 'decimal' ? 'decimal' : 'integer';
  if (part.isText || !tokens.every((token) => /^-?(0|[1-9]\d*)(\.\d+)?$/.test(token))) return 'word';
  if (tokens.some((token) => token.includes('.'))) return 'decimal';
  const areLong = tokens.some((token) => token.length > 1);
  if (!part.size && areLong && (kind === 'word' || isRowOfGrid || (length && length.kind !== 'number'))) return 'word';
  return kind === 'decimal' ? 'decimal' : 'integer';
}

export function fieldsOf({ lines, mentions, runs: allRuns }: Layout): Field[] {
  const fields: Field[] = [];
  const counts = countsIn(lines);
  const shared = [...mentions.values()];
  const addRow = (row: readonly Part[], scope: readonly string[], repeats?: Size): void => {
    for (const part of row) {
      const said = mentions.get(part.id) ?? { nouns: [] };
      // Several parts may stand for one vague mention. Each can then get a name of its own.
      const mention = {
        ...said,
        name: shared.indexOf(said) === shared.lastIndexOf(said) || said.isIndexed ? said.name : undefined,
      };
      const runs = allRuns.get(part.id) ?? [];
      const tokens = runs.flat().map(({ token }) => token);
      const isCount = counts.includes(part.id);
      const wordSize = isCount ? undefined : wordSizeOf(runs.flat(), fields);
      const isRowOfGrid = !!wordSize && row.length === 1 && !said.name && tokens.some((token) => token.length > 2);
      const type = isCount ? 'integer' : typeOf(mention, part, tokens, isRowOfGrid);
      const size = part.size ?? repeats;
      const [isMany, count] = [size !== undefined, size === 'unstated' ? undefined : size];
      fields.push({
        part,
        key: keyOfId(part.id),
        mention,
        scope,
        row,
        runs,
        tokens,
        isCount,
        isMany,
        count,
        type,
        wordSize,
      });
    }
  };
  const addLines = (block: readonly Line[], scope: readonly string[], repeats?: Size): void => {
    for (const line of block) {
      if (line.kind === 'row') addRow(line.parts, scope, repeats);
      else if (line.kind === 'choice')
        for (const [token, row] of line.kinds) addRow(row, [...scope, token], 'unstated');
      else {
        const { size, id, body } = line;
        const isTests = size === 'unstated' ? scope.length === 0 : mentions.get(size.of[0])?.isTestCount;
        addLines(body, [...scope, keyOfId(id)], isTests ? undefined : size);
      }
    }
  };
  addLines(lines, []);
  return fields;
}

/** Whether one value of `earlier` belongs to each value of `later`. */
export const isSeenFrom = (earlier: Field, later: Field): boolean =>
  earlier.part.id < later.part.id && earlier.scope.every((each, at) => later.scope[at] === each);
