import { Budget } from '../../base/clock.js';
import { present } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { draw } from '../../format/drawer.js';
import { compileNotation } from '../../format/notation/compile.js';
import { streamOf } from '../../format/random.js';
import { placesFrom } from '../../format/schedule.js';
import type { Validator } from '../validators.js';
import { acceptedBy } from '../validators.js';

// A guess has bounds near those of the samples. A validator can be asked how far they really go.

/** A range that ends in a whole number. */
const RANGE = /(?<=[:[])([^\s.:[\]]+)\.\.(\d+(?:e\d+)?)(?=[\s;,)\]]|$)/g;
const ROUND_NUMBERS = placesFrom(0, 19).flatMap((power) =>
  (power < 7 ? [1, 2, 3, 5] : [1]).map((digit) => digit * 10 ** power),
);
const TRIES = 4;
const SECONDS = 20;

const written = (value: number): string => BigInt(value).toString();

async function isAccepted(notation: string, validators: readonly Validator[]): Promise<boolean> {
  const random = streamOf(notation);
  try {
    const format = compileNotation(notation);
    for (let tries = 0; tries < TRIES; tries++)
      if ((await acceptedBy(validators, [draw(format, random, 'small')]))[0]) return true;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return false;
}

/** What a few samples may show by chance, and the same without it. */
const CONDITIONS: readonly [RegExp, string][] = [
  [/ (?:sorted|descending|distinct)\b/g, ''],
  [/(?<=:[^\s.:]+\.\.)[a-z][^\s;,)\]]*/g, '5'],
  [/(?<=:)[a-z][^\s.:]*(?=\.\.)/g, '1'],
  [/(?<=graph\([^()]*), connected/g, ''],
];
const SAMPLED = { cases: 24, kept: 0.9 };

async function legalShare(notation: string, validators: readonly Validator[]): Promise<number> {
  const random = streamOf('conditions');
  try {
    const format = compileNotation(notation);
    const cases = placesFrom(0, SAMPLED.cases).map(() => draw(format, random, 'small'));
    return present(await acceptedBy(validators, cases)).length / cases.length;
  } catch (error) {
    if (error instanceof UserError) return 0;
    throw error;
  }
}

/** The notation without the conditions that the validators do not insist on. */
async function loosened(given: string, validators: readonly Validator[], budget: Budget): Promise<string> {
  const enough = SAMPLED.kept * (await legalShare(given, validators));
  let notation = given;
  for (const [pattern, looser] of CONDITIONS) {
    for (const { 0: found, index } of [...notation.matchAll(pattern)].reverse()) {
      const tried = notation.slice(0, index) + looser + notation.slice(index + found.length);
      if (!budget.isSpent && (await legalShare(tried, validators)) > enough) notation = tried;
    }
  }
  return notation;
}

/** The notation with each range as wide as the validators allow, in round numbers. */
export async function widened(guess: string, validators: readonly Validator[]): Promise<string> {
  const budget = new Budget(SECONDS);
  const notation = await loosened(guess, validators, budget);
  const ranges: string[] = [];
  for (const { 0: range, 1: low, 2: high, index } of notation.matchAll(RANGE)) {
    const allows = async (min: number, max: number): Promise<boolean> =>
      !budget.isSpent &&
      isAccepted(
        `${notation.slice(0, index)}${written(min)}..${written(max)}${notation.slice(index + range.length)}`,
        validators,
      );
    let most = Number(high);
    for (let left = ROUND_NUMBERS.filter((value) => value > most); left.length > 0; ) {
      const at = left.length >> 2;
      // Some room is left for values that must differ.
      const isAllowed = await allows(Math.ceil(0.9 * left[at]), left[at]);
      if (isAllowed) most = left[at];
      left = isAllowed ? left.slice(at + 1) : left.slice(0, at);
    }
    let least = low;
    for (const value of [-most, 0, 1].filter((each) => each < Number(low)))
      if (least === low && (await allows(value, Math.floor(0.9 * value) + Number(value > 0)))) least = written(value);
    ranges.push(`${least}..${written(most)}`);
  }
  return notation.replace(RANGE, () => ranges.shift() as string);
}
