/** The lowest and highest value that a field took, beside the widest bounds that it had. */
export interface FieldRange {
  min: number;
  max: number;
  lowest: number;
  highest: number;
}

export type FieldRanges = Map<string, FieldRange>;

export function widen(
  ranges: FieldRanges,
  field: string,
  lowest: number,
  highest: number,
  min: number,
  max: number,
): void {
  const range = ranges.get(field);
  if (!range) {
    ranges.set(field, { min, max, lowest, highest });
    return;
  }
  if (lowest < range.lowest) range.lowest = lowest;
  if (highest > range.highest) range.highest = highest;
  if (min < range.min) range.min = min;
  if (max > range.max) range.max = max;
}
