// What a source shows of its author's intent, as far as that bears on comparing the program with itself.

import { codeOnly, SLASH_SYNTAX } from '../repair.js';

export interface Habits {
  /** Whether it may draw on chance or on the clock. */
  readonly isRandom: boolean;
  /** The lines that overflow on purpose, as a hash does. */
  readonly wrappingLines: readonly number[];
  /** Its large constants. They may stand for "no way", which a wider copy's true answers can pass. */
  readonly infinities: readonly string[];
}

const CHANCE =
  /random|\bmt19937|\bchrono\b|\b(\w?rand\w*|\w*shuffle|clock|time|nanoTime|currentTimeMillis|Date\.now)\s*\(/i;
/** `h = h * 31 + c`. With the base of a numeral it builds a number instead, and with a modulus it means to stay small. */
const FACTOR = String.raw`(?!(?:2|8|10|16)\b)(?:\d\w*|[A-Z_]+\b)`;
const MIXING = new RegExp(
  String.raw`\b(\w+)\s*=\s*\(?\s*(?:\1\s*\*\s*${FACTOR}|${FACTOR}\s*\*\s*\1)\s*\)?\s*[+^][^;%]*;`,
);
const NAMED_MIXING = /\b\w*(?:hash|seed)\w*(?:\[[^\]]*\])?\s*[*+]?=[^;%]*;/i;
const CONSTANT = /\b1\w*\s*<<\s*(\d+)|\b(0x[\da-f]+|\d+(?:\.\d*)?(?:e\d+)?)l*\)?(?:\s*([-+])\s*(\d+))?/gi;
/** The limits of the types, and what `memset` makes of 0x3f and 0x7f. */
const USUAL_INFINITIES = [2 ** 31 - 1, 2 ** 31, 2 ** 30 - 1, 0x3f3f3f3f, 0x7f7f7f7f];

export function habitsOf(source: string): Habits {
  const code = codeOnly(source, SLASH_SYNTAX);
  const constants = [...code.replace(/(?<=\d)_(?=\d)/g, '').matchAll(CONSTANT)].map(
    ([, shift, number, sign = '+', offset = 0]) =>
      shift ? 2 ** Number(shift) : Number(number) + Number(sign + offset),
  );
  return {
    isRandom: CHANCE.test(code.replace(/^\s*(#|using\b).*/gm, '')),
    wrappingLines: code
      .split('\n')
      .flatMap((line, at) => (MIXING.test(line) || NAMED_MIXING.test(line) ? [at + 1] : [])),
    infinities: [...USUAL_INFINITIES, ...constants]
      .filter((each) => each >= 1e8 && Number.isInteger(each))
      .map((each) => String(BigInt(each))),
  };
}
