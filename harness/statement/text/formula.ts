// The formulas that stand in a statement's sentences.

import type { Comparator, Operator } from '../../format/notation/arithmetic.js';

export interface Variable {
  readonly kind: 'variable';
  readonly base: string;
  /** Its subscripts, without spaces: `i+1`, or `i` and `j`. */
  readonly indices: readonly string[];
}

export type Term =
  | Variable
  | { readonly kind: 'number'; readonly digits: string }
  | { readonly kind: 'operation'; readonly operator: Operator; readonly left: Term; readonly right: Term }
  /** `bars` are those of an absolute value or of a length. */
  | { readonly kind: 'bars' | 'sum'; readonly operand: Term }
  | { readonly kind: 'tuple'; readonly items: readonly Term[] }
  /** `a_1, a_2, ..., a_n` */
  | { readonly kind: 'series'; readonly first: Variable; readonly last: Variable }
  | { readonly kind: 'dots' };

/** `1 ≤ x, y ≤ n` has three groups and two comparators. */
export interface Chain {
  readonly kind: 'chain';
  readonly groups: readonly (readonly Term[])[];
  readonly comparators: readonly Comparator[];
}

export const numberTerm = (value: number | string): Term => ({ kind: 'number', digits: String(value) });

export const operation = (left: Term, operator: Operator, right: Term): Term => ({
  kind: 'operation',
  operator,
  left,
  right,
});

export function termsIn(term: Term): Term[] {
  switch (term.kind) {
    case 'operation':
      return [term, ...termsIn(term.left), ...termsIn(term.right)];
    case 'bars':
    case 'sum':
      return [term, ...termsIn(term.operand)];
    case 'tuple':
      return [term, ...term.items.flatMap(termsIn)];
    case 'series':
      return [term, term.first];
    default:
      return [term];
  }
}

export const variablesIn = (term: Term): Variable[] => termsIn(term).filter((each) => each.kind === 'variable');

export const keyOf = ({ base, indices }: Variable): string => [base, ...indices].join('_');

/** Whether its subscripts run, as in `a_i`, and do not just tell it from another, as in `x_1`. */
export const isIndexed = ({ indices }: Variable): boolean =>
  indices.some((index) => /^[ijk](?![a-z])/.test(index)) || /^[a-z],[a-z]$/.test(indices.join());

const textOf = (term: Term | undefined): string =>
  term?.kind === 'operation'
    ? `(${textOf(term.left)}${term.operator}${textOf(term.right)})`
    : term?.kind === 'variable'
      ? keyOf(term)
      : term?.kind === 'number'
        ? term.digits
        : '';

/** Statements mix n and N. */
export const isSameTerm = (a: Term | undefined, b: Term | undefined): boolean =>
  textOf(a) !== '' && textOf(a).toLowerCase() === textOf(b).toLowerCase();

/** How many places there are from one to the other. `n+1` less 2 is written `n-1`. */
export function placesBetween(from: Term, to: Term): Term {
  const split = (term: Term): [Term | undefined, number] => {
    if (term.kind === 'number') return [undefined, Number(term.digits)];
    if (term.kind === 'operation' && term.operator === '+' && term.left.kind === 'number')
      return [term.right, Number(term.left.digits)];
    if (term.kind !== 'operation' || !'+-'.includes(term.operator) || term.right.kind !== 'number') return [term, 0];
    return [term.left, Number(term.operator + term.right.digits)];
  };
  const [[start, before], [end, after]] = [split(from), split(to)];
  const same = (a: Term): boolean => isSameTerm(a, start);
  let rest = end;
  if (start && end?.kind === 'operation' && end.operator === '+' && (same(end.left) || same(end.right)))
    rest = same(end.left) ? end.right : end.left;
  else if (start && end) rest = same(end) ? undefined : operation(end, '-', start);
  const offset = after - before + 1;
  if (!rest) return numberTerm(offset);
  return offset === 0 ? rest : operation(rest, offset > 0 ? '+' : '-', numberTerm(Math.abs(offset)));
}
