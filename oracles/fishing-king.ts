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

const [UP, DOWN, RIGHT, LEFT] = [1, 2, 3, 4];

/** Moves a shark along its row or its column, one cell at a time. */
function swim(shark: Shark, { rows, columns }: Sea, story: Story): void {
  const { speed, direction } = shark;
  const isVertical = direction === UP || direction === DOWN;
  const length = isVertical ? rows : columns;
  let cell = isVertical ? shark.row : shark.column;
  let heading = direction === DOWN || direction === RIGHT ? 1 : -1;
  let wall = heading === 1 ? length : 1;
  let turns = 0;
  if (speed === 0) story.tag(TAG.still);
  else if (cell === wall) story.tag(TAG.facedWall);
  for (let step = 0; step < speed; step++) {
    if (cell === wall) {
      heading = 0 - heading;
      wall = length + 1 - wall;
      turns++;
    }
    cell += heading;
  }
  if (turns > 0) story.tag(TAG.turned);
  if (turns > 1) story.tag(TAG.turnedAgain);
  if (isVertical) shark.row = cell;
  else shark.column = cell;
  shark.direction = isVertical ? (heading === 1 ? DOWN : UP) : heading === 1 ? RIGHT : LEFT;
}

function survives(shark: Shark, sharks: Shark[], story: Story): boolean {
  let together = 0;
  let largest = 0;
  for (const other of sharks) {
    if (other.row !== shark.row || other.column !== shark.column) continue;
    together++;
    largest = Math.max(largest, other.size);
  }
  if (together > 1) story.tag(TAG.twoMet);
  if (together > 2) story.tag(TAG.threeMet);
  return shark.size === largest;
}

function nearestIn(column: number, sharks: Shark[], story: Story): Shark | undefined {
  let nearest: Shark | undefined;
  for (const shark of sharks) {
    if (shark.column !== column) continue;
    if (nearest) story.tag(TAG.several);
    if (!nearest || shark.row < nearest.row) nearest = shark;
  }
  return nearest;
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
    let sharks = sea.sharks.map(({ row, column, speed, direction, size }) => ({ row, column, speed, direction, size }));
    let sum = 0;
    story.step?.('The start. Each shark shows its size and direction.', picture(sea, sharks));
    for (let column = 1; column <= sea.columns; column++) {
      const caught = nearestIn(column, sharks, story);
      if (caught) {
        sum += caught.size;
        sharks = sharks.filter((shark) => shark !== caught);
        story.tag(TAG.caught);
      }

      const moved = sharks;
      for (const shark of moved) swim(shark, sea, story);
      if (!moved.every((shark) => survives(shark, moved, story)))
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
