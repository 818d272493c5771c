// Undoes what copying does to a page's formulas: they come twice over, or broken over many lines.

import { plainLetters, plainLines } from './formulas.js';

export type Mend = (lines: readonly string[]) => string[];

/** A character or a TeX command, as it is drawn. Spaces and TeX's own marks are drawn as nothing, and are no signs. */
interface Sign {
  readonly drawn: string;
  readonly start: number;
  readonly end: number;
}

const LONGEST_FORMULA = 80;
const ITALIC = /[\u{1D400}-\u{1D7FF}ℎ]/u;
const WORD = /[A-Za-z\d\u{1D400}-\u{1D7FF}ℎ]/u;

function signsOf(line: string): Sign[] {
  return [...line.matchAll(/\\[a-zA-Z]+|\\.|\.{3}|[^\s_^{}$\u200B]/gu)]
    .map(({ 0: sign, index }) => ({
      drawn: /^[!-~]$/.test(sign) ? sign : plainLines(sign).replace(/[\s{}]|^\\.*/g, ''),
      start: index,
      end: index + sign.length,
    }))
    .filter(({ drawn }) => drawn);
}

/** Each place where `line` has the same signs twice with no space between. The second copy starts at `middle`. */
function* doublesIn(line: string): Generator<{ start: number; middle: number; end: number }> {
  const signs = signsOf(line);
  const touch = (at: number): boolean =>
    signs[at - 1]?.end === signs[at]?.start && [signs[at - 1], signs[at]].every(({ drawn }) => WORD.test(drawn));
  const repeats = (at: number, half: number): boolean => {
    for (let step = 0; step < half; step++) if (signs[at + step].drawn !== signs[at + half + step].drawn) return false;
    return !touch(at + 2 * half) && !/\s$/.test(line.slice(signs[at + half - 1].end, signs[at + half].start));
  };
  for (let at = 0; at < signs.length; at++) {
    if (touch(at) || /["'`“‘]/.test(line[signs[at].start - 1] ?? '')) continue;
    let half = Math.min(LONGEST_FORMULA, (signs.length - at) >> 1);
    while (half > 0 && !repeats(at, half)) half--;
    const drawn = signs.slice(at, at + half).map((sign) => sign.drawn);
    if (!drawn.some((sign) => WORD.test(sign) || sign === '...')) continue;
    yield { start: signs[at].start, middle: signs[at + half].start, end: signs[at + 2 * half - 1].end };
    at += 2 * half - 1;
  }
}

/** Keeps the copy that is TeX, since only that has the exponents. */
function undoubled(line: string): string {
  let text = '';
  let at = 0;
  for (const { start, middle, end } of doublesIn(line)) {
    const mark = /\$+[^$]*$/.exec(line.slice(start, middle))?.index;
    const isTexSecond = mark !== undefined && line[start - 1] !== '$';
    text += line.slice(at, isTexSecond ? start : middle);
    at = isTexSecond ? start + mark : end;
  }
  return text + line.slice(at);
}

/** "11" and "mama" are doubles too, so a text is mended only if it has one that can be nothing but a formula. */
const isDoubled = (line: string): boolean =>
  /[≤≦<$]|\p{Math}.*\p{Math}|[\u{1D400}-\u{1D7FF}]/u.test(line) &&
  [...doublesIn(line)].some(({ start, middle, end }) => {
    const [first, second] = [line.slice(start, middle), line.slice(middle, end)];
    return (
      /\w.*(?:[≤≦<]|\\le).*\w/.test(plainLetters(first)) ||
      /^[^$]+\$$/.test(first) ||
      ITALIC.test(first) !== ITALIC.test(second)
    );
  });

const TOKEN = /^(?:[^\s가-힣]|\d+(?:\.\d+)?|max|min|gcd|mod|log)$/u;
const RELATION = /^[≤≦<≥≧>=≠]$/;

/** Formulas from their tokens. Nothing marks a script, or the start of a list's next item, but the tokens' order. */
function formulasOf(tokens: readonly string[]): string[] {
  const formulas = [''];
  let relations = 0;
  tokens.forEach((token, at) => {
    const [before = '', after = ''] = [tokens[at - 1], tokens[at + 1]];
    const [isNumber, followsNumber] = [token, before].map((text) => /^\d/.test(text));
    const isComplete = relations > 0 && (followsNumber || (relations > 1 && /^\p{L}$/u.test(before)));
    const isOpening =
      token === '−'
        ? tokens.slice(at + 2, at + 4).some((next) => RELATION.test(next))
        : WORD.test(token) && RELATION.test(after);
    const isPower = isNumber && /^(?:10|2)$/.test(before) && !/\}$/.test(formulas[formulas.length - 1]);
    const isIndex = /^[a-z\d]/i.test(token) && /^\p{L}$/u.test(before) && !/\}$/.test(formulas[formulas.length - 1]);
    if ((isComplete && isOpening) || (isNumber && followsNumber && !isPower && token.length !== 3)) {
      formulas.push(token);
      relations = 0;
    } else formulas[formulas.length - 1] += isPower ? `^{${token}}` : isIndex ? `_{${token}}` : token;
    if (RELATION.test(token)) relations++;
  });
  return formulas;
}

/** Joins formulas that have a line for each token, and drops the whole copy that may stand before or after one. */
function unshattered(lines: readonly string[]): string[] {
  const bare = (text = ''): string => plainLetters(text).replace(/\s/g, '');
  const mended: string[] = [];
  let followsFormula = false;
  for (let at = 0; at < lines.length; ) {
    let end = at;
    while (TOKEN.test(lines[end] ?? '') && (end > at || !/^[.,;)]/.test(lines[end]))) end++;
    while (end > at && lines[end - 1] === '.') end--;
    if (end === at) {
      const line = lines[at++];
      mended.push(followsFormula && /^[\s.,;:)가-힣-]/.test(line) ? mended.pop() + line : line);
      followsFormula = false;
      continue;
    }
    let tokens = lines.slice(at, end).map(plainLetters);
    if (tokens[0] === tokens.slice(1).join('')) tokens = tokens.slice(1);
    else if (tokens.at(-1) === tokens.slice(0, -1).join('')) tokens = tokens.slice(0, -1);
    const whole = tokens.join('');
    const previous = mended.at(-1) ?? '';
    let formula = formulasOf(tokens).join('\n');
    if (bare(previous) === whole) mended.pop();
    else if (
      bare(lines[end]).startsWith(whole) &&
      lines[end].startsWith(tokens[0]) &&
      !/^\p{Ll}{3}/u.test(lines[end])
    ) {
      const copy = [...lines[end]].findIndex((_, length, all) => bare(all.slice(0, length + 1).join('')) === whole);
      formula += [...lines[end++]].slice(copy + 1).join('');
    }
    mended.push(/[ (]$/.test(mended.at(-1) ?? '') ? mended.pop() + formula : formula);
    followsFormula = true;
    at = end;
  }
  return mended.flatMap((line) => line.split('\n'));
}

/** KaTeX puts each script on a line of its own, and a zero-width space under a subscript. */
const withScripts = (lines: readonly string[]): string[] =>
  lines
    .join('\n')
    .replace(/ ?\n(\S{1,12})\n\u200B\n ?/g, '_{$1}')
    .replace(/(?<=\d) \n(\S{1,8})\n(?: |$)/g, '^{$1}')
    .split('\n');

/** The repair that the prose of `text` needs. It must not be given a sample's lines. */
export function mendFor(text: string): Mend {
  const lines = text.split('\n');
  if (lines.some((line) => /^[≤≦]$/.test(line))) return unshattered;
  if (lines.some(isDoubled)) return (prose) => withScripts(prose).map(undoubled);
  return withScripts;
}
