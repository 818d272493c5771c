import { type InputOf, solver } from 'banrye';
import type occurrences from '../generators/occurrences.js';

export default solver({
  solve({ text, pattern }: InputOf<typeof occurrences>): number {
    let found = 0;
    for (let at = 0; at < text.length; at++) if (text.startsWith(pattern, at)) found++;
    return found;
  },
});
