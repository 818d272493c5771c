/** The lowest and highest value that a field took, beside the widest bounds that it had. */
export interface FieldRange {
  min: number;
  max: number;
  lowest: number;
  highest: number;
}

export type FieldRanges = Map<string, FieldRange>;

export function widen(
  reaches: FieldRanges,
  field: string,
  lowest: number,
  highest: number,
  min: number,
  max: number,
): void {
  const reach = reaches.get(field);
  if (!reach) {
    reaches.set(field, { min, max, lowest, highest });
    return;
  }
  if (lowest < reach.lowest) reach.lowest = lowest;
  if (highest > reach.highest) reach.highest = highest;
  if (min < reach.min) reach.min = min;
  if (max > reach.max) reach.max = max;
}
