/** The lowest and highest value that a field took, beside the widest bounds that it had. */
export interface FieldRange {
  min: number;
  max: number;
  lowest: number;
  highest: number;
  /** A decimal is held as a whole number, with this many digits after its point. */
  places?: number;
}

export type FieldRanges = Map<string, FieldRange>;

export function widen(ranges: FieldRanges, field: string, { lowest, highest, min, max, places }: FieldRange): void {
  const range = ranges.get(field);
  if (!range) {
    ranges.set(field, { min, max, lowest, highest, places });
    return;
  }
  if (lowest < range.lowest) range.lowest = lowest;
  if (highest > range.highest) range.highest = highest;
  if (min < range.min) range.min = min;
  if (max > range.max) range.max = max;
}

/** The range of one integer that may pass 2^53. Rounding never takes it onto a bound that it has not reached. */
export function wideRange(value: bigint, min: bigint, max: bigint): FieldRange {
  const [least, most] = [Number(min), Number(max)];
  const inside = (bound: number, toward: number): number =>
    bound + toward * Math.max(1, Math.abs(bound) * Number.EPSILON);
  const near =
    value === min || value === max
      ? Number(value)
      : Math.max(inside(least, 1), Math.min(Number(value), inside(most, -1)));
  return { min: least, max: most, lowest: near, highest: near };
}

/** A value as the input would show it, or with an exponent where its last digits are not known. */
export const printed = (value: number, places = 0): string =>
  Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : (value / 10 ** places).toFixed(places);
