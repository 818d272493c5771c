import { solver } from 'banrye';
import type { Walk } from '../generators/zigzag-rabbit.js';

const TAG = {
  longest: 'the rabbit stood on the longest diagonal',
  lower: 'the rabbit went below the longest diagonal',
  corner: 'the rabbit reached the last cell',
  again: 'a cell was visited again',
  evenSide: 'N was even',
  oddSide: 'N was odd',
  sum: 'the sum passed 2^31',
};

const STEP: Record<string, [number, number]> = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/** Walks the zigzag and writes 1, 2, 3… on the way. Cell (row, column), from 0, is at `row * side + column`. */
function fillGrid(side: number): Int32Array {
  const grid = new Int32Array(side * side);
  let row = 0;
  let column = 0;
  let rising = true;
  for (let number = 1; number <= side * side; number++) {
    grid[row * side + column] = number;
    const atEnd = rising ? row === 0 || column === side - 1 : column === 0 || row === side - 1;
    if (!atEnd) {
      row += rising ? -1 : 1;
      column += rising ? 1 : -1;
      continue;
    }
    // The next diagonal starts one cell further along the edge.
    if (rising ? column === side - 1 : row < side - 1) row++;
    else column++;
    rising = !rising;
  }
  return grid;
}

function picture(grid: Int32Array, side: number, rabbit: number): string[][] | undefined {
  if (side > 20) return undefined;
  const cell = (at: number): string => (at === rabbit ? `[${grid[at]}]` : String(grid[at]));
  return Array.from({ length: side }, (_, row) =>
    Array.from({ length: side }, (_, column) => cell(row * side + column)),
  );
}

export default solver<Walk>({
  tags: Object.values(TAG),
  cost: ({ side, moves }) => 2 * side * side + 20 * moves.length,

  solve({ side, moves }, story) {
    const grid = fillGrid(side);
    const visited = new Set([0]);
    let row = 0;
    let column = 0;
    let sum = grid[0];
    story.tag(side % 2 ? TAG.oddSide : TAG.evenSide);
    story.step?.('The rabbit starts on 1.', picture(grid, side, 0));
    for (const move of moves) {
      row += STEP[move][0];
      column += STEP[move][1];
      const at = row * side + column;
      sum += grid[at];

      if (row + column === side - 1) story.tag(TAG.longest);
      if (row + column >= side) story.tag(TAG.lower);
      if (at === grid.length - 1) story.tag(TAG.corner);
      if (visited.has(at)) story.tag(TAG.again);
      visited.add(at);
      story.step?.(
        `${move} to (${row + 1}, ${column + 1}), on ${grid[at]}: the sum is ${sum}.`,
        picture(grid, side, at),
      );
    }
    if (sum >= 2 ** 31) story.tag(TAG.sum);
    return sum;
  },
});
