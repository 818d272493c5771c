import { solver } from 'banrye';

export default solver({
  solve(grid: string[]): number {
    let best = 0;
    for (let top = 0; top < grid.length; top++) {
      for (let left = 0; left < grid[0].length; left++) {
        for (let side = 1; top + side <= grid.length && left + side <= grid[0].length; side++) {
          const isEmpty = grid.slice(top, top + side).every((row) => !row.slice(left, left + side).includes('#'));
          if (isEmpty) best = Math.max(best, side);
        }
      }
    }
    return best;
  },
});
