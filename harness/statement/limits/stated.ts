// The limits that have been found so far, each with its sentence.

import { isDeepStrictEqual } from 'node:util';
import type { Expression } from '../../format/notation/syntax.js';
import type { Claim, Claiming } from '../text/claims.js';
import { fieldsIn, valueIn } from './expressions.js';
import type { Comparison, Field, Limit } from './field.js';

/** What one claim or one chain of a sentence states. */
export interface Stated {
  readonly sentence: Claiming;
  /** A chain has none. */
  readonly claim?: Claim;
  readonly limits: readonly Limit[];
  /** Whether that is all that it says, and is surely meant of these fields. */
  readonly isWhole: boolean;
}

export class StatedLimits {
  readonly all: Stated[] = [];

  constructor(private readonly fields: readonly Field[]) {}

  private get limits(): Limit[] {
    return this.all.flatMap(({ limits, sentence }) => (sentence.section === 'subtasks' ? [] : limits));
  }

  /** Each subtask bounds some tests only, so of their bounds on one value the widest holds of all. */
  withWidestSubtasks(): Stated[] {
    const isOfSubtask = ({ sentence }: Stated): boolean => sentence.section === 'subtasks';
    const bounds = this.all
      .filter(isOfSubtask)
      .flatMap(({ limits }) => limits.filter((limit) => limit.kind === 'comparison'));
    const isWider = (a: Comparison, b: Comparison): boolean =>
      (isDeepStrictEqual(a.left, b.left) && (valueIn(a.right) ?? 0) > (valueIn(b.right) ?? Infinity)) ||
      (isDeepStrictEqual(a.right, b.right) && (valueIn(a.left) ?? Infinity) < (valueIn(b.left) ?? -Infinity));
    const isWidest = (limit: Limit): boolean =>
      limit.kind === 'comparison' && !bounds.some((other) => isWider(other, limit));
    return this.all.map((each) => (isOfSubtask(each) ? { ...each, limits: each.limits.filter(isWidest) } : each));
  }

  /** Whether the field's values or letters are listed. */
  hasValues(field: Field): boolean {
    return this.limits.some((limit) => 'field' in limit && limit.field === field && limit.kind !== 'places');
  }

  private bounds({ left, comparator, right }: Comparison, field: Field, side: 'min' | 'max'): boolean {
    const isOwn = (each: Expression): boolean =>
      (each.kind === 'name' || (each.kind === 'call' && each.name === 'len')) &&
      fieldsIn(each, this.fields)[0] === field;
    const [own, other] = side === 'max' ? [left, right] : [right, left];
    const isEarlier = side === 'min' || fieldsIn(other, this.fields).every(({ part }) => part.id <= field.part.id);
    return comparator !== '!=' && isEarlier && (isOwn(own) || (comparator === '==' && isOwn(other)));
  }

  /** A word's bounds are those of its length. */
  hasBound(field: Field, side: 'min' | 'max'): boolean {
    return this.limits.some((limit) =>
      limit.kind === 'comparison'
        ? this.bounds(limit, field, side)
        : (limit.kind === 'options' || limit.kind === 'range') && limit.field === field,
    );
  }

  lacksValues(field: Field): boolean {
    return !this.hasValues(field) && (field.type === 'word' || !this.hasBound(field, 'max'));
  }

  /** Whether it says something that its field still lacks. */
  isNews(limit: Limit): boolean {
    if (limit.kind !== 'comparison') return !('field' in limit) || this.lacksValues(limit.field);
    const [left, right] = [limit.left, limit.right].map((side) => fieldsIn(side, this.fields));
    const lacksMax = left.length === 1 && !this.hasBound(left[0], 'max');
    if (limit.comparator[0] !== '<') return limit.comparator === '==' && lacksMax && left[0].type === 'word';
    return lacksMax || (left.length === 0 && right.length === 1 && !this.hasBound(right[0], 'min'));
  }

  isKnown(limit: Limit): boolean {
    return limit.kind === 'comparison' && this.limits.some((other) => isDeepStrictEqual(other, limit));
  }
}
