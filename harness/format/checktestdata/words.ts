// The words of a regular expression: asks a format's source for one, and gives the values that would bring one back.

import { groupBy } from '../../base/collections.js';
import type { Count } from '../io.js';
import { placesFrom } from '../schedule.js';
import { lengthOf, type Source } from '../source.js';
import type { Edit } from '../tape.js';
import { LENGTH_OF } from '../tape.js';
import type { Regex } from './regex.js';

/** The length of a word that nothing bounds. */
export const LONGEST_FREE_WORD = 1000;
const FEW_LETTERS = 8;
const MOST_TRACED_STEPS = 100_000;
const PRINTABLE = String.fromCharCode(...placesFrom(97, 26), ...placesFrom(33, 94), 32);

/** An alphabet holds no white space, so there it stands as Unicode's pictures of it. */
const PICTURES = 0x2400;
const pictured = (text: string): string =>
  text.replace(/[\t-\r ]/g, (space) => String.fromCharCode(PICTURES + space.charCodeAt(0)));
const unpictured = (text: string): string =>
  text.replace(/[\u2409-\u2420]/g, (picture) => String.fromCharCode(picture.charCodeAt(0) - PICTURES));

type Letters = Regex & { kind: 'letters' };
type Wishes = Edit[number][];

/** The words of one field. */
export class Words {
  /** Words that come again in the samples, which may well mean something in the problem. */
  private readonly vocabulary: string[];
  private readonly frequency: Map<string, unknown[]>;
  private readonly alphabets = new Map<Regex, string>();

  constructor(
    private readonly field: string,
    seen: readonly string[],
  ) {
    this.vocabulary = [...groupBy(seen, (word) => word)]
      .filter(([word, all]) => all.length > 1 && /^.{2,40}$/.test(word))
      .map(([word]) => word)
      .slice(0, 24);
    this.frequency = groupBy(
      seen.flatMap((word) => [...word.slice(0, 100)]),
      (letter) => letter,
    );
  }

  /** A case's words share the first letters of a large alphabet, so those that the samples favour come first. */
  private alphabetOf(regex: Letters): string {
    let alphabet = this.alphabets.get(regex);
    if (alphabet === undefined) {
      const letters = [
        ...(regex.isNegated
          ? new Set([...PRINTABLE].filter((letter) => !regex.letters.includes(letter)))
          : regex.letters),
      ];
      const rank = (letter: string): number =>
        /\s/.test(letter) ? -1 : /\d/.test(letter) ? 0 : (this.frequency.get(letter)?.length ?? 0);
      alphabet = pictured(
        (letters.length > FEW_LETTERS ? letters.sort((a, b) => rank(b) - rank(a)) : letters).join(''),
      );
      this.alphabets.set(regex, alphabet);
    }
    return alphabet;
  }

  /** With `count`, the word has that length. */
  ask(io: Source, regex: Regex, least: number, most: number, count?: Count): string {
    const { field, vocabulary } = this;
    const isKnown = vocabulary.length > 0 && !count && io.oneOf(`source of ${field}`, [0, 1]) === 1;
    if (isKnown) return vocabulary[io.oneOf(`word for ${field}`, [...vocabulary.keys()])];
    if (count && regex.kind === 'repeat' && regex.part.kind === 'letters')
      return unpictured(io.word(field, count, this.alphabetOf(regex.part)));
    return unpictured(this.part(io, regex, field, least, most));
  }

  private part(io: Source, regex: Regex, name: string, least: number, most: number): string {
    if (regex.kind === 'letters')
      return regex.letters.length === 1 && !regex.isNegated ? regex.letters : io.letter(name, this.alphabetOf(regex));
    if (regex.kind === 'choice') {
      const at = io.oneOf(
        `form of ${name}`,
        [...regex.parts.keys()].filter((each) => regex.parts[each].least <= most && regex.parts[each].most >= least),
      );
      return this.part(io, regex.parts[at], nameOfPart(name, at), least, most);
    }
    let text = '';
    if (regex.kind !== 'repeat') {
      for (const [at, part] of regex.parts.entries()) {
        const left = (side: 'least' | 'most'): number =>
          regex.parts.slice(at + 1).reduce((sum, other) => sum + other[side], text.length);
        text += this.part(io, part, nameOfPart(name, at), least - left('most'), most - left('least'));
      }
      return text;
    }
    const { part } = regex;
    const min = Math.max(regex.min, least > 0 ? Math.max(1, Math.ceil(least / part.most)) : 0);
    const max = Math.min(regex.max, Math.floor(most / Math.max(1, part.least)));
    const count = min === max ? min : io.unstatedLength(LENGTH_OF + name, min, max, 'letters');
    if (part.kind === 'letters') return io.word(name, count, this.alphabetOf(part));
    io.repeat(count, (index) => {
      const left = lengthOf(count) - 1 - index;
      text += this.part(
        io,
        part,
        nameOfPart(name, 0),
        left > 0 ? 0 : least - text.length,
        most - text.length - left * part.least,
      );
    });
    return text;
  }

  /** For a word that is taken: a free one with another ending, if there is one near. `turn` counts the words so far. */
  untaken(regex: Regex, word: string, isTaken: (word: string) => boolean, turn: number): string {
    let last: Regex = regex;
    while (last.kind !== 'letters') {
      const inner: Regex | undefined = last.kind === 'repeat' ? last.part : last.parts.at(-1);
      if (!inner) return word;
      last = inner;
    }
    const alphabet = unpictured(this.alphabetOf(last)).replace(/\s/g, '');
    for (let tries = 0; tries < 4 * alphabet.length && alphabet.length > 1; tries++) {
      const digits: string[] = [];
      for (let rest = turn + tries; digits.length === 0 || rest > 0; rest = Math.floor(rest / alphabet.length))
        digits.push(alphabet[rest % alphabet.length]);
      const other = word.slice(0, -digits.length) + digits.join('');
      if (!isTaken(other)) return other;
    }
    return word;
  }

  /** The values for which `ask` gives this word. A length that is forced is wished for all the same, to no effect. */
  wishesFor(regex: Regex, word: string): Wishes {
    const { field, vocabulary } = this;
    const known = vocabulary.indexOf(word);
    const source = { field: `source of ${field}`, value: Number(known >= 0) };
    if (known >= 0) return [source, { field: `word for ${field}`, value: known }];
    let steps = 0;
    for (const [end, wishes] of matchesOf(regex, field, word, 0)) {
      if (end === word.length) return [source, ...wishes()];
      if (++steps > MOST_TRACED_STEPS) break;
    }
    return [source];
  }
}

/** People see no number after an @. */
const nameOfPart = (name: string, at: number): string => (name.includes('@') ? `${name}0${at}` : `${name}@0${at}`);

const isMember = ({ letters, isNegated }: Letters, letter: string | undefined): boolean =>
  letter !== undefined && letters.includes(letter) !== isNegated;

type Match = [end: number, wishes: () => Wishes];

/** The ways to match from `from`, the greediest first. */
function* matchesOf(regex: Regex, name: string, word: string, from: number): Iterable<Match> {
  const letters = (end: number): Wishes =>
    [...pictured(word.slice(from, end))].map((letter) => ({ field: name, value: letter.charCodeAt(0) }));
  function* inTurn(
    partAt: (rank: number) => [Regex, string] | undefined,
    least: number,
    at: number,
    rank = 0,
  ): Iterable<[...Match, count: number]> {
    const [part, partName = ''] = partAt(rank) ?? [];
    for (const [end, first] of part ? matchesOf(part, partName, word, at) : [])
      if (end > at || rank < least)
        for (const [last, rest, count] of inTurn(partAt, least, end, rank + 1))
          yield [last, () => [...first(), ...rest()], count];
    if (rank >= least) yield [at, () => [], rank];
  }
  if (regex.kind === 'letters') {
    if (isMember(regex, word[from])) yield [from + 1, () => letters(from + 1)];
  } else if (regex.kind === 'choice') {
    for (const [at, part] of regex.parts.entries())
      for (const [end, wishes] of matchesOf(part, nameOfPart(name, at), word, from))
        yield [end, () => [{ field: `form of ${name}`, value: at }, ...wishes()]];
  } else if (regex.kind !== 'repeat') {
    for (const [end, wishes] of inTurn(
      (rank) => regex.parts[rank] && [regex.parts[rank], nameOfPart(name, rank)],
      regex.parts.length,
      from,
    ))
      yield [end, wishes];
  } else if (regex.part.kind === 'letters') {
    let longest = 0;
    while (longest < regex.max && isMember(regex.part, word[from + longest])) longest++;
    for (let value = longest; value >= regex.min; value--)
      yield [from + value, () => [{ field: LENGTH_OF + name, value }, ...letters(from + value)]];
  } else {
    const most = Math.min(regex.max, LONGEST_FREE_WORD);
    for (const [end, wishes, value] of inTurn(
      (rank) => (rank < most ? [regex.part, nameOfPart(name, 0)] : undefined),
      regex.min,
      from,
    ))
      yield [end, () => [{ field: LENGTH_OF + name, value }, ...wishes()]];
  }
}
