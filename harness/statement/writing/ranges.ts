// Turns comparisons into each field's two bounds. What is left over becomes a condition.

import { type Exact, OPERATIONS } from '../../format/notation/arithmetic.js';
import { printExpression } from '../../format/notation/print.js';
import { combined, type Expression } from '../../format/notation/syntax.js';
import { callOn, fieldsIn, folded, nameOf, numberOf, valueIn } from '../limits/expressions.js';
import { type Comparison, type Field, isSeenFrom } from '../limits/field.js';

export type Side = 'min' | 'max';
export type Range = Partial<Record<Side, Expression>>;
type Span = Partial<Record<Side, Exact>>;

const SIDES: readonly Side[] = ['min', 'max'];
const TIGHTER = { min: 'max', max: 'min' } as const;
const ROUNDS = 4;

/** A bound on a field's value, or on its length. Each is known by its text in the notation. */
interface Bound {
  readonly field: Field;
  readonly measure: string;
  readonly side: Side;
  readonly value: Expression;
}

export class Ranges {
  readonly conditions: string[] = [];
  private readonly bounds: Bound[] = [];
  /** Bounds that hold, but name a later field. They only narrow the spans. */
  private readonly implied: Bound[] = [];
  private readonly spans = new Map<string, Span>();

  constructor(
    private readonly fields: readonly Field[],
    comparisons: readonly Comparison[],
    private readonly stepOf: (field: Field) => number,
  ) {
    for (const comparison of comparisons) this.add(comparison);
    for (let round = 0; round < ROUNDS; round++)
      for (const { measure, side, value } of [...this.bounds, ...this.implied]) {
        const [known, more] = [this.spans.get(measure) ?? {}, this.spanOf(value)[side]];
        if (more !== undefined)
          this.spans.set(measure, { ...known, [side]: OPERATIONS[TIGHTER[side]](known[side] ?? more, more) });
      }
  }

  private ownerOf(side: Expression): Field | undefined {
    const isBare =
      side.kind === 'name' || (side.kind === 'call' && side.name === 'len' && side.operands[0].kind === 'name');
    const [field] = isBare ? fieldsIn(side, this.fields) : [];
    return field?.type === 'word' && side.kind === 'name' ? undefined : field;
  }

  /** A list in a bound stands for the item that matters. */
  private seenFrom(field: Field, value: Expression, side: Side): Expression | undefined {
    const others = fieldsIn(value, this.fields);
    if (others.some(({ part }) => part.id >= field.part.id)) return undefined;
    if (value.kind === 'call' && value.name === 'sum') return value;
    if (others.every((other) => isSeenFrom(other, field) && !other.part.size)) return value;
    return value.kind === 'name' && !field.isMany ? callOn(TIGHTER[side], value) : undefined;
  }

  private add({ left, comparator, right }: Comparison): void {
    const sides = comparator === '==' ? SIDES : comparator === '!=' ? [] : (['max'] as const);
    let isKept = false;
    for (const [own, other, isMirrored] of [
      [left, right, false],
      [right, left, true],
    ] as const) {
      const field = this.ownerOf(own);
      for (const side of sides.map((each) => (isMirrored ? TIGHTER[each] : each))) {
        if (!field) {
          this.implyFrom(own, other, side);
          continue;
        }
        const step = own.kind === 'name' ? this.stepOf(field) : 1;
        const moved = (value: Expression): Expression =>
          comparator === '<' ? folded(combined(value, side === 'max' ? '-' : '+', numberOf(step))) : value;
        const seen = this.seenFrom(field, other, side);
        (seen ? this.bounds : this.implied).push({
          field,
          measure: printExpression(own),
          side,
          value: moved(seen ?? other),
        });
        isKept ||= seen !== undefined;
      }
    }
    if (!isKept)
      this.conditions.push(
        [left, right].map((side) => printExpression(this.byItem(side, [left, right]))).join(comparator),
      );
  }

  /** No term of a sum or a product of counts is above the whole. */
  private implyFrom(whole: Expression, value: Expression, side: Side): void {
    const terms =
      whole.kind === 'operation' && '+*'.includes(whole.operator)
        ? [whole.left, whole.right]
        : whole.kind === 'call' && whole.name === 'sum'
          ? whole.operands
          : [];
    for (const term of side === 'max' ? terms : []) {
      const field = this.ownerOf(term);
      if (field) this.implied.push({ field, measure: printExpression(term), side, value });
      else this.implyFrom(term, value, side);
    }
  }

  /** Two lists are compared item by item. */
  private byItem(side: Expression, both: readonly Expression[]): Expression {
    const lists = both.flatMap((each) => fieldsIn(each, this.fields)).filter(({ part }) => part.size);
    const place: Expression = { kind: 'name', name: 'i', at: 0 };
    return new Set(lists).size > 1 && side.kind === 'name' ? { ...side, kind: 'item', indices: [place] } : side;
  }

  spanOf(expression: Expression): Span {
    const value = valueIn(expression);
    if (value !== undefined) return { min: value, max: value };
    if (expression.kind !== 'operation') return this.spans.get(printExpression(expression)) ?? {};
    const { operator } = expression;
    const [left, right] = [this.spanOf(expression.left), this.spanOf(expression.right)];
    const at = (side: Side): Exact | undefined => {
      const [a, b] = [left[side], right[operator === '-' || operator === '/' ? TIGHTER[side] : side]];
      const isGrowing =
        '+-'.includes(operator) ||
        operator.length > 1 ||
        [left.min, right.min].every((least) => least !== undefined && least >= 0);
      if (operator === TIGHTER[side] && (a === undefined || b === undefined)) return a ?? b;
      const result =
        a === undefined || b === undefined || !isGrowing || operator === 'gcd' ? undefined : OPERATIONS[operator](a, b);
      return typeof result === 'number' && !Number.isFinite(result) ? undefined : result;
    };
    return { min: at('min'), max: at('max') };
  }

  /** Of the field's values, or of its length. A side that nothing bounds is missing. */
  of(field: Field, isLength: boolean): Range {
    const measure = printExpression(isLength ? callOn('len', nameOf(field)) : nameOf(field));
    const sideOf = (side: Side): Expression | undefined => {
      const isWithin = (a: Exact | undefined, b: Exact | undefined): boolean =>
        a !== undefined && b !== undefined && (side === 'max' ? a <= b : a >= b);
      const own = this.bounds
        .filter((bound) => bound.measure === measure && bound.side === side)
        .map(({ value }) => value);
      const extreme = this.spans.get(measure)?.[side];
      const isFixed = (value: Expression): boolean => valueIn(value) !== undefined;
      const varying = [
        ...new Map(own.filter((value) => !isFixed(value)).map((value) => [printExpression(value), value])).values(),
      ];
      const needsFixed = extreme !== undefined && !varying.some((value) => isWithin(this.spanOf(value)[side], extreme));
      const fixed = needsFixed ? [own.find((value) => valueIn(value) === extreme) ?? numberOf(extreme)] : [];
      const all = [
        ...varying.filter((value) => !needsFixed || !isWithin(extreme, this.spanOf(value)[TIGHTER[side]])),
        ...fixed,
      ];
      return all.length > 0 ? all.reduce((a, b) => combined(a, TIGHTER[side], b)) : undefined;
    };
    return { min: sideOf('min'), max: sideOf('max') };
  }
}
