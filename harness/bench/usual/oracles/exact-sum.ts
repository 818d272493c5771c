import { type InputOf, solver } from 'banrye';
import type exactSum from '../generators/exact-sum.js';

export default solver({
  solve({ target, numbers }: InputOf<typeof exactSum>): number {
    let found = 0;
    for (let from = 0; from < numbers.length; from++) {
      let sum = 0;
      for (let to = from; to < numbers.length; to++) {
        sum += numbers[to];
        if (sum === target) found++;
      }
    }
    return found;
  },
});
