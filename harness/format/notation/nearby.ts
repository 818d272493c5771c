// For values that are more than one entry of a tape, such as words: the writer cannot step to a legal one by itself.

import type { Source } from '../source.js';
import type { Exact } from './arithmetic.js';
import { OPERATIONS } from './arithmetic.js';
import type { Value, Variable } from './variable.js';

/** Enough to reach a prime from any number of 30 digits. */
const MOST_STEPS = 3000;
const NEAREST = 4;

/** Values to try in place of a refused one. `turn` counts the items so far, most of which may be just beside it. */
export type Nearby<T extends Value> = (refused: T, turn: number) => Iterable<T>;

/** Asks for a value, and takes another that `fits` the field if a restriction refuses it. */
export function askLegal<T extends Value>(
  io: Source,
  variable: Variable,
  ask: () => T,
  fits: (value: Value) => boolean,
  nearby: Nearby<T>,
): T {
  if (variable.restrictions.every(({ isMonotone }) => isMonotone && variable.kind === 'number')) return ask();
  const search = (refused: T): Value | undefined => {
    for (const value of nearby(refused, variable.list?.place ?? 0))
      if (fits(value) && !variable.refusalOf(value)) return value;
    return undefined;
  };
  return variable.scope.journal.mended(io, ask, (wished, wish) => {
    const value = variable.refusalOf(wished) ? (variable.suggested(wished, fits) ?? search(wished)) : undefined;
    if (value !== undefined) variable.spell(value, wish);
  });
}

export function* numbersNear(refused: Exact, turn: number): Iterable<Exact> {
  for (let step = 1; step <= MOST_STEPS; step++) {
    const gap = step > NEAREST ? step + Math.max(0, turn - 1) : step;
    yield OPERATIONS['-'](refused, gap);
    yield OPERATIONS['+'](refused, gap);
  }
}

/** Words whose ends count up, and that are longer only where they must be. */
export function* wordsNear(
  refused: string,
  turn: number,
  alphabet: readonly string[],
  longest: number,
): Iterable<string> {
  const letters = [...refused];
  for (let count = turn; count < 2 * turn + MOST_STEPS; count++) {
    const end: string[] = [];
    if (alphabet.length === 1) end.push(...alphabet[0].repeat(1 + (count % longest)));
    else
      for (
        let rest = count;
        end.length < longest && (rest > 0 || end.length === 0);
        rest = Math.floor(rest / alphabet.length)
      )
        end.unshift(alphabet[rest % alphabet.length]);
    yield letters.slice(0, -end.length).join('') + end.join('');
    if (end.length > 1 && end.length >= letters.length) yield end.slice(1).join('');
  }
}
