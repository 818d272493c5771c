// Bouncing between 1 and `length` is going round a circle of 2(length - 1) places.
// A phase is a place on that circle: 0 is cell 1 heading up, and length - 1 is the last cell.

export const periodOf = (length: number): number => 2 * (length - 1);

export const phaseOf = (cell: number, ascending: boolean, length: number): number =>
  ascending || cell === 1 ? cell - 1 : periodOf(length) - (cell - 1);

export const cellOf = (phase: number, length: number): number =>
  1 + (phase < length ? phase : periodOf(length) - phase);

/** Where bouncing `distance` cells from `cell` ends. */
export const reflect = (cell: number, ascending: boolean, distance: number, length: number): number =>
  cellOf((phaseOf(cell, ascending, length) + distance) % periodOf(length), length);
