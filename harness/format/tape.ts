import { type FieldRange, type FieldRanges, widen } from '../model/coverage.js';

/** A `high` is the part of a 64-bit integer above 10^15; a `choice` is a letter or one of some options. */
export type Kind = 'int' | 'count' | 'choice' | 'high';

export const HIGH_UNIT: bigint = 10n ** 15n;
/** What a field's name takes on for its `high`, and for a length that the input does not state. */
export const HIGH_PART = ' ÷ 10^15';
export const LENGTH_OF = 'length of ';

/** One value that a format asked for, with what it could have been. */
export interface Entry {
  readonly field: string;
  readonly kind: Kind;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly options?: readonly number[];
  /** For a decimal. */
  readonly places?: number;
  /** For the part of a 64-bit integer below 10^15: the integer itself. */
  readonly whole?: FieldRange;
}

/** Item `i` of a list is the entries from `starts[i]` up to `starts[i + 1]`. `count` indexes the entry of its count. */
export interface List {
  readonly count: number;
  readonly starts: readonly number[];
  /** Where lists are only guessed, each guess at what a count counts has a name. */
  readonly guess?: string;
}

/** The record of one input: its values in order, and the lists among them. */
export interface Tape {
  readonly entries: readonly Entry[];
  readonly lists: readonly List[];
  /** Nothing would mend or refuse a count that no longer matches its list, so counts change only with their items. */
  readonly rigid?: boolean;
}

/** Wished-for values. Replaying moves each to the nearest legal one, so any edit is safe to try. */
export type Edit = readonly { readonly field: string; readonly value: number }[];

/** A field as people know it. A validator's fields also carry the line of their call. */
export const labelOf = (field: string): string => field.replace(/(?<=.)@\d+/, '');

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(value, max));

export function rangesOf(entries: readonly Entry[]): FieldRanges {
  const ranges: FieldRanges = new Map();
  for (const { field, kind, value, min, max, places, whole } of entries)
    if (kind !== 'choice' && kind !== 'high')
      widen(ranges, field, whole ?? { lowest: value, highest: value, min, max, places });
  return ranges;
}
