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

/** A value as the input would show it. */
export const printed = (value: number, places = 0): string => (value / 10 ** places).toFixed(places);
