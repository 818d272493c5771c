// What a line in the notation says. docs/notation.md describes it. Each `at` is an offset into the text.

import type { GraphOptions } from '../io.js';
import type { Comparator, Exact, Operator } from './arithmetic.js';
export type Expression = { readonly at: number } & (
  | { readonly kind: 'number'; readonly value: Exact; readonly places?: number }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'operation'; readonly operator: Operator; readonly left: Expression; readonly right: Expression }
);

export interface Bounds {
  readonly min: Expression;
  readonly max: Expression;
}

/** Bounds stand for a length that the input does not state. */
export type Length = Expression | Bounds;

export const ORDERS = ['sorted', 'descending'] as const;

export interface NumbersDomain extends Bounds {
  readonly kind: 'numbers';
  readonly distinct?: boolean;
  readonly order?: (typeof ORDERS)[number];
}

export interface LettersDomain {
  readonly kind: 'letters';
  /** With several, the token has one letter of each. */
  readonly alphabets: readonly string[];
  /** Letters that stand exactly once. */
  readonly once?: string;
}

export type Domain = NumbersDomain | LettersDomain | { readonly kind: 'options'; readonly options: readonly string[] };

export interface FieldItem {
  readonly kind: 'field';
  readonly name: string;
  /** A grid or a matrix has so many lines, each of `length` items. */
  readonly rows?: Length;
  readonly length?: Length;
  readonly domain: Domain;
}

export interface GraphItem {
  readonly kind: 'graph';
  readonly vertices: Expression;
  /** A tree has none. */
  readonly edges?: Expression;
  readonly options: Omit<GraphOptions, 'weight'>;
  readonly weight?: Bounds;
}

export interface ConditionItem {
  readonly kind: 'condition';
  /** Whether the left side is added up over all of its values. */
  readonly isSum: boolean;
  readonly left: Expression;
  readonly comparator: Comparator;
  readonly right: Expression;
  readonly text: string;
}

export interface RepeatItem {
  readonly kind: 'repeat';
  readonly length: Length;
  readonly body: readonly Item[];
  /** Whether the repeats share one line. */
  readonly isInline: boolean;
}

export type Item = { readonly at: number } & (
  | FieldItem
  | GraphItem
  | ConditionItem
  | RepeatItem
  | { readonly kind: 'literal'; readonly token: string }
  | { readonly kind: 'choice'; readonly kinds: readonly { readonly token: string; readonly body: readonly Item[] }[] }
  | { readonly kind: 'line end' }
);

export const constant = (value: Exact, at: number): Expression => ({ kind: 'number', value, at });

export const combined = (left: Expression, operator: Operator, right: Expression | number): Expression => ({
  kind: 'operation',
  operator,
  left,
  right: typeof right === 'number' ? constant(right, left.at) : right,
  at: left.at,
});

/** A fault in the notation, before it is shown in its place. */
export class NotationFault extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}
