import { type InputOf, solver } from 'banrye';
import type rangeSums from '../generators/range-sums.js';

export default solver({
  solve({ n, queries }: InputOf<typeof rangeSums>): string {
    const numbers = new Array<bigint>(n + 1).fill(0n);
    const sums: bigint[] = [];
    for (const { kind, left, right, amount } of queries) {
      if (kind === 1) for (let at = left; at <= right; at++) numbers[at] += BigInt(amount);
      else sums.push(numbers.slice(left, right + 1).reduce((sum, each) => sum + each));
    }
    return sums.join('\n');
  },
});
