// The statement done literally. A program in any language may stand in place of this file, under the same name.
import { type InputOf, solver } from 'banrye';
import type definition from '../generators/example.js';

export default solver<InputOf<typeof definition>>({
  // About how many steps a case takes. Costlier ones need a fast solvers/<problem>/reference.ts.
  cost: ({ numbers }) => numbers.length ** 2,

  solve({ numbers }, story) {
    let best = numbers[0];
    for (let first = 0; first < numbers.length; first++) {
      let sum = 0;
      for (let last = first; last < numbers.length; last++) {
        sum += numbers[last];
        best = Math.max(best, sum);
      }
      story.step?.(`With the runs that start at number ${first + 1}, the best is ${best}.`);
    }
    if (best < 0) story.tag('every number was negative');
    return best;
  },
});
