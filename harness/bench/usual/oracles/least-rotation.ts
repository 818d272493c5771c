import { solver } from 'banrye';

export default solver({
  solve(word: string): number {
    const rotated = (moved: number): string => word.slice(moved) + word.slice(0, moved);
    let best = 0;
    for (let moved = 1; moved < word.length; moved++) if (rotated(moved) < rotated(best)) best = moved;
    return best;
  },
});
