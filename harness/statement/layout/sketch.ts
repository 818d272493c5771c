// The layout of an input as its statement tells it, which may be vague: "the next n lines describe the roads".

import type { ValueKind } from '../languages/language.js';
import type { Claiming } from '../text/claims.js';
import type { Term, Variable } from '../text/formula.js';
import type { Span } from '../text/marks.js';

/** Something that a line is said to hold. */
export interface Mention {
  name?: Variable;
  /** Its name in the notation, where a signature settles that. */
  label?: string;
  /** The size of its integers, where a signature settles that. */
  bits?: number;
  /** Whether the name's subscripts run. */
  isIndexed?: boolean;
  /** How many items it has, if it is a list or a word. */
  length?: Term;
  kind?: ValueKind;
  /** Whether its items are the letters of one word. */
  isJoined?: boolean;
  nouns: readonly string[];
  isTestCount?: boolean;
  /** Whether its length comes from words such as "from the first to the n-th". */
  isEnumerated?: boolean;
  /** Whether it is an operand of one kind of query. */
  isOfQuery?: boolean;
  /** Whether the statement leaves its shape to be inferred. */
  isInferred?: boolean;
  /** The phrase that brings it in. A picture of the input has none. */
  place?: Span & { readonly sentence: Claiming };
}

export interface Row {
  readonly kind: 'row';
  mentions: Mention[];
  /** It stands for many lines, and does not say how many. */
  readonly isOnePerLine?: boolean;
}

export type Shape =
  | Row
  /** With no count it goes on to the end. */
  | { readonly kind: 'repeat'; readonly count?: Term; body: Shape[] }
  | { readonly kind: 'choice'; readonly kinds: ReadonlyMap<string, Mention[]> };

export interface Sketch {
  readonly shapes: readonly Shape[];
  readonly sentinel?: readonly string[];
  /** Whether the statement gives meanings to letters, so that a grid is likely one of words. */
  readonly hasLetters?: boolean;
}

export const mentionsOf = (shapes: readonly Shape[]): Mention[] =>
  shapes.flatMap((shape) =>
    shape.kind === 'row'
      ? shape.mentions
      : shape.kind === 'repeat'
        ? mentionsOf(shape.body)
        : [...shape.kinds.values()].flat(),
  );

export const countsOf = (shapes: readonly Shape[]): Term[] =>
  shapes.flatMap((shape) =>
    shape.kind === 'repeat'
      ? [...(shape.count ? [shape.count] : []), ...countsOf(shape.body)]
      : mentionsOf([shape]).flatMap(({ length }) => length ?? []),
  );

export const isVague = (shapes: readonly Shape[]): boolean => mentionsOf(shapes).every(({ name }) => !name);
