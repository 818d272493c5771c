import { solver } from 'banrye';

export default solver({
  solve(heights: number[][]): number {
    const walks = heights.flatMap((row, r) => row.map((_, c) => ({ r, c, cells: 1 })));
    let best = 0;
    for (let walk = walks.pop(); walk; walk = walks.pop()) {
      const { r, c, cells } = walk;
      best = Math.max(best, cells);
      const extend = (y: number, x: number): void => {
        if ((heights[y]?.[x] ?? Infinity) < heights[r][c]) walks.push({ r: y, c: x, cells: cells + 1 });
      };
      extend(r - 1, c);
      extend(r + 1, c);
      extend(r, c - 1);
      extend(r, c + 1);
    }
    return best;
  },
});
