import { type InputOf, solver } from 'banrye';
import type distinctInRange from '../generators/distinct-in-range.js';

export default solver({
  solve({ numbers, queries }: InputOf<typeof distinctInRange>): string {
    return queries.map(({ left, right }) => new Set(numbers.slice(left - 1, right)).size).join('\n');
  },
});
