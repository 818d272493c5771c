// POSIX extended regular expressions, as trees that words can be drawn from.

import { Scanner } from '../notation/scanner.js';
import { placesFrom } from '../schedule.js';
import { NoValue } from './variables.js';

export type Regex = {
  /** The least and the most letters that it matches. */
  readonly least: number;
  readonly most: number;
} & (
  | { readonly kind: 'letters'; readonly letters: string; readonly isNegated: boolean }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly Regex[] }
  | { readonly kind: 'repeat'; readonly part: Regex; readonly min: number; readonly max: number }
);

const ASCII = String.fromCharCode(...placesFrom(0, 128));
const CLASSES: Record<string, RegExp> = {
  alnum: /[A-Za-z\d]/g,
  alpha: /[A-Za-z]/g,
  blank: /[ \t]/g,
  cntrl: /\p{Cc}/gu,
  digit: /\d/g,
  graph: /[!-~]/g,
  lower: /[a-z]/g,
  print: /[ -~]/g,
  punct: /[!-/:-@[-`{-~]/g,
  space: /\s/g,
  upper: /[A-Z]/g,
  xdigit: /[\dA-Fa-f]/g,
};
const ESCAPED_CLASSES: Record<string, RegExp> = { d: /\d/g, s: /\s/g, w: /\w/g };
const MOST_DEPTH = 100;
const BRACKETS = /\[(\^?)(\]?(?:\[:\w+:\]|[^\]])*)\]/y;
const QUANTIFIER = /([*+?])|\{(\d+)(,?)(\d*)\}/y;

const lettersOf = (letters: string, isNegated = false): Regex => ({
  kind: 'letters',
  letters: [...new Set(letters)].join(''),
  isNegated,
  least: 1,
  most: 1,
});
const asciiIn = (members: RegExp): string => (ASCII.match(members) ?? []).join('');
const times = (a: number, b: number): number => (a === 0 || b === 0 ? 0 : a * b);

const membersOf = (inside: string): string =>
  inside.replace(/\[:(\w+):\]|([\s\S])-([\s\S])/g, (all, name, first, last) => {
    if (name ? !Object.hasOwn(CLASSES, name) : first > last) throw new NoValue(`${all} is no class of letters`);
    return name
      ? asciiIn(CLASSES[name])
      : String.fromCharCode(...placesFrom(first.charCodeAt(0), last.charCodeAt(0) - first.charCodeAt(0) + 1));
  });

function parseRegex(source: string): Regex {
  const scanner = new Scanner(source);
  const malformed = (): never => {
    throw new NoValue(`${JSON.stringify(source)} is no regular expression`);
  };
  let depth = 0;
  const atom = (): Regex => {
    const brackets = scanner.take(BRACKETS);
    if (brackets) return lettersOf(membersOf(brackets[2]), brackets[1] === '^');
    if (scanner.take(/\(/y)) {
      if (++depth > MOST_DEPTH) throw new NoValue(`a regular expression may nest brackets ${MOST_DEPTH} deep at most`);
      const inside = choice();
      depth--;
      return scanner.take(/\)/y) ? inside : malformed();
    }
    const [letter, escaped] = scanner.take(/\\([\s\S])|[^[*+?]/y) ?? malformed();
    if (escaped)
      return lettersOf(Object.hasOwn(ESCAPED_CLASSES, escaped) ? asciiIn(ESCAPED_CLASSES[escaped]) : escaped);
    return letter === '.' ? lettersOf('', true) : lettersOf(letter);
  };
  const repeated = (part: Regex): Regex => {
    const [all, sign, first, comma, last] = scanner.take(QUANTIFIER) ?? [];
    if (!all) return part;
    const [min, max] = sign
      ? [Number(sign === '+'), sign === '?' ? 1 : Infinity]
      : [Number(first), Number(comma ? last || Infinity : first)];
    return min > max
      ? malformed()
      : repeated({ kind: 'repeat', part, min, max, least: times(min, part.least), most: times(max, part.most) });
  };
  const sequence = (): Regex => {
    const parts: Regex[] = [];
    while (scanner.take(/[$^]*/y) && !scanner.sees(/[|)]|$/y)) parts.push(repeated(atom()));
    const sumOf = (side: 'least' | 'most'): number => parts.reduce((sum, part) => sum + part[side], 0);
    return parts.length === 1 ? parts[0] : { kind: 'sequence', parts, least: sumOf('least'), most: sumOf('most') };
  };
  const choice = (): Regex => {
    const parts = [sequence()];
    while (scanner.take(/\|/y)) parts.push(sequence());
    const [least, most] = [Math.min(...parts.map((part) => part.least)), Math.max(...parts.map((part) => part.most))];
    return parts.length === 1 ? parts[0] : { kind: 'choice', parts, least, most };
  };
  const regex = choice();
  return scanner.at === source.length ? regex : malformed();
}

/** POSIX takes the longest alternative and JavaScript the first, so the longer ones are put first. */
function inJavaScript(regex: Regex): string {
  switch (regex.kind) {
    case 'letters':
      return `[${regex.isNegated ? '^' : ''}${regex.letters.replace(/[\\\]^-]/g, '\\$&')}]`;
    case 'sequence':
      return regex.parts.map(inJavaScript).join('');
    case 'choice':
      return `(?:${regex.parts
        .toSorted((a, b) => b.most - a.most || 0)
        .map(inJavaScript)
        .join('|')})`;
    case 'repeat': {
      const part = inJavaScript(regex.part);
      return `${regex.part.kind === 'letters' ? part : `(?:${part})`}{${regex.min},${regex.max === Infinity ? '' : regex.max}}`;
    }
  }
}

const MOST_KEPT = 200;
const compiled = new Map<string, { tree: Regex; sticky: RegExp }>();

export function regexOf(source: string): { tree: Regex; sticky: RegExp } {
  const known = compiled.get(source);
  if (known) return known;
  const tree = parseRegex(source);
  const made = { tree, sticky: new RegExp(inJavaScript(tree), 'y') };
  if (compiled.size >= MOST_KEPT) compiled.clear();
  compiled.set(source, made);
  return made;
}
