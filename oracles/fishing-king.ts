import { type Story, solver } from 'banrye';
import type { Sea, Shark } from '../generators/fishing-king.js';

const TAG = {
  caught: 'a shark was caught',
  several: 'a column held several sharks',
  turned: 'a shark turned round',
  turnedAgain: 'a shark turned twice in one move',
  facedWall: 'a shark set off facing the wall',
  still: 'a shark had speed 0',
  twoMet: 'two sharks met',
  threeMet: 'three sharks met',
  sum: 'the sum passed 2^15',
};

const ROW_STEP = [0, -1, 1, 0, 0];
const COLUMN_STEP = [0, 0, 0, 1, -1];
const OPPOSITE = [0, 2, 1, 4, 3];

function swim(shark: Shark, { rows, columns }: Sea, story: Story): Shark {
  let { row, column, direction } = shark;
  let turns = 0;
  for (let step = 0; step < shark.speed; step++) {
    const nextRow = row + ROW_STEP[direction];
    const nextColumn = column + COLUMN_STEP[direction];
    if (nextRow < 1 || nextRow > rows || nextColumn < 1 || nextColumn > columns) {
      direction = OPPOSITE[direction];
      turns++;
      if (step === 0) story.tag(TAG.facedWall);
    }
    row += ROW_STEP[direction];
    column += COLUMN_STEP[direction];
  }
  if (shark.speed === 0) story.tag(TAG.still);
  if (turns > 0) story.tag(TAG.turned);
  if (turns > 1) story.tag(TAG.turnedAgain);
  return { row, column, speed: shark.speed, direction, size: shark.size };
}

function survives(shark: Shark, sharks: Shark[], story: Story): boolean {
  const together = sharks.filter((other) => other.row === shark.row && other.column === shark.column);
  if (together.length > 1) story.tag(TAG.twoMet);
  if (together.length > 2) story.tag(TAG.threeMet);
  return together.every((other) => other.size <= shark.size);
}

function picture({ rows, columns }: Sea, sharks: Shark[]): string[][] {
  const grid = Array.from({ length: rows }, () => Array<string>(columns).fill(''));
  for (const { row, column, size, direction } of sharks) grid[row - 1][column - 1] += `${size}${' ^v><'[direction]}`;
  return grid;
}

export default solver<Sea>({
  tags: Object.values(TAG),
  cost: ({ columns, sharks }) => columns * sharks.reduce((steps, shark) => steps + shark.speed + sharks.length, 0),

  solve(sea, story) {
    let sharks = sea.sharks;
    let sum = 0;
    story.step?.('The start. Each shark shows its size and direction.', picture(sea, sharks));
    for (let column = 1; column <= sea.columns; column++) {
      const inColumn = sharks.filter((shark) => shark.column === column).sort((a, b) => a.row - b.row);
      const caught = inColumn.at(0);
      if (caught) {
        sum += caught.size;
        sharks = sharks.filter((shark) => shark !== caught);
        story.tag(TAG.caught);
      }
      if (inColumn.length > 1) story.tag(TAG.several);

      const moved = sharks.map((shark) => swim(shark, sea, story));
      sharks = moved.filter((shark) => survives(shark, moved, story));
      story.step?.(
        `Column ${column}: ${caught ? `catches ${caught.size} in row ${caught.row}` : 'no shark'}, so the sum is ${sum}. ` +
          `The sharks swim${moved.length > sharks.length ? `, and ${moved.length - sharks.length} eaten` : ''}.`,
        picture(sea, sharks),
      );
    }
    if (sum >= 2 ** 15) story.tag(TAG.sum);
    return sum;
  },
});
