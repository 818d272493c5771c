// Asks for one letter, word or line of text of a notation.

import type { Count } from '../io.js';
import type { Source } from '../source.js';
import { LENGTH_OF } from '../tape.js';
import { compileLength } from './lengths.js';
import { Loop } from './loop.js';
import { askLegal, wordsNear } from './nearby.js';
import type { Ask } from './numbers.js';
import { narrowed } from './numbers.js';
import type { Scope } from './scope.js';
import { patternOf } from './spellings.js';
import type { Length } from './syntax.js';
import type { Value } from './variable.js';
import { Variable } from './variable.js';

/** A word's length is known before its letters, and its letters before the word as a whole. */
const [LETTERS_AFTER, WORD_AFTER] = [0.1, 0.2];

const alphabets = new WeakMap<Variable, string>();

/** For use while an input is read or written, when rules have added all their letters. */
export function alphabetOf(variable: Variable): string {
  const alphabet = alphabets.get(variable) ?? variable.options?.join('') ?? '';
  alphabets.set(variable, alphabet);
  return alphabet;
}

export function letterVariable(name: string, at: number, alphabet: string, scope: Scope, list?: Loop): Variable {
  const variable = new Variable(name, [0, 0], at + LETTERS_AFTER, scope, 'letter');
  variable.options = [...alphabet];
  variable.spell = (value, wish) => wish(name, (value as string).codePointAt(0) ?? 0);
  if (list) variable.list = list;
  return variable;
}

/** The letters of one word, or of one row of a grid. */
export function askLetters(io: Source, letters: Variable, count: Count): string {
  const { name, list } = letters;
  const alphabet = alphabetOf(letters);
  const rule = letters.choiceRule();
  if (!rule) return takeLetters(letters, io.word(name, count, alphabet));
  const letter = (): string => {
    list?.step();
    const value = io.letter(name, alphabet, rule);
    letters.take(value);
    return value;
  };
  const ask = (): string => io.repeat(count, letter).join('');
  return alphabet.includes(' ') ? io.textLine(name, ask) : io.token(ask);
}

/** For letters that no restriction had to see one by one. */
export function takeLetters(letters: Variable, word: string): string {
  for (const letter of letters.isWatched ? word : '') {
    letters.list?.step();
    letters.take(letter);
  }
  return word;
}

export function compileWord(
  name: string,
  at: number,
  length: Length,
  alphabet: string,
  scope: Scope,
): [Variable, Ask<string>] {
  const size = compileLength(length, scope, name, at, alphabet.includes(' ') ? 'text' : 'letters');
  const loop = new Loop(scope, size.span[1]);
  const letters = letterVariable(name, at, alphabet, scope, loop);
  const word = new Variable(name, [0, 0], at + WORD_AFTER, scope, 'word');
  word.size = size.size;
  word.letters = letters;
  if (!('min' in length)) loop.statedLength = length;
  word.spell = (value, wish) => {
    const all = [...(value as string)];
    wish(LENGTH_OF + name, all.length);
    for (const letter of all) letters.spell(letter, wish);
  };
  const fits = (value: Value): boolean => {
    const all = [...(value as string)];
    const { size: own } = size;
    return (
      own.states(all.length) && !own.refusalOf(all.length) && all.every((letter) => letters.options?.includes(letter))
    );
  };
  const nearby = (refused: string, turn: number): Iterable<string> =>
    wordsNear(refused, turn, [...alphabet.replace(' ', '')], Number(size.size.bounds[1]));
  return [
    word,
    (io) => {
      const ask = (): string => {
        const count = size.ask(io);
        return loop.around(io, count.value, () => askLetters(io, letters, count));
      };
      const value = askLegal(io, word, ask, fits, nearby);
      word.settle(io, value);
      return value;
    },
  ];
}

/** One letter, or a token with one letter of each alphabet. */
export function compileLetters(
  name: string,
  at: number,
  alphabets: readonly string[],
  scope: Scope,
): [Variable, Ask<string>] {
  if (alphabets.length === 1) {
    const variable = letterVariable(name, at, alphabets[0], scope);
    return [
      variable,
      (io) => {
        const letter = io.token(() => io.letter(name, alphabetOf(variable), variable.choiceRule()));
        variable.take(letter);
        return letter;
      },
    ];
  }
  const word = new Variable(name, [0, 0], at, scope, 'word');
  const fields = alphabets.map((_, place) => (place ? `${name} ${place + 1}` : name));
  word.spell = (value, wish) => {
    for (const [place, letter] of [...(value as string)].entries()) wish(fields[place], letter.codePointAt(0) ?? 0);
  };
  const fits = (value: Value): boolean => {
    const all = [...(value as string)];
    return all.length === alphabets.length && all.every((letter, place) => alphabets[place].includes(letter));
  };
  function* nearby(_: string, turn: number): Iterable<string> {
    for (let count = turn; count <= 2 * turn + 1; count++) {
      let rest = count;
      yield alphabets.reduce((token, alphabet) => {
        const letters = [...alphabet];
        const letter = letters[rest % letters.length];
        rest = Math.floor(rest / letters.length);
        return token + letter;
      }, '');
    }
  }
  return [
    word,
    (io) => {
      const ask = (): string =>
        io.token(() => alphabets.map((alphabet, place) => io.letter(fields[place], alphabet)).join(''));
      const value = askLegal(io, word, ask, fits, nearby);
      word.settle(io, value);
      return value;
    },
  ];
}

export function compilePattern(name: string, at: number, source: string, scope: Scope): [Variable, Ask<string>] {
  const pattern = patternOf(name, source, at);
  const word = new Variable(name, [0, 0], at + WORD_AFTER, scope, 'word');
  const size = new Variable(LENGTH_OF + name, pattern.span, at, scope);
  const usual = pattern.lengths;
  word.size = size;
  word.spell = (value, wish) => {
    for (const { field, value: each } of pattern.wishesFor(value as string)) wish(field, each);
  };
  const fits = (value: Value): boolean => pattern.faultOf(value as string) === undefined;
  return [
    word,
    (io) => {
      const [least, most] = narrowed(size, ...pattern.span).map(Number);
      pattern.lengths = [least, most < pattern.span[1] ? most : Math.max(least, usual[1])];
      const value = askLegal(io, word, () => io.spelled(name, pattern), fits, pattern.nearby);
      size.settle(io, [...value].length);
      word.settle(io, value);
      return value;
    },
  ];
}
