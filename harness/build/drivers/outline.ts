// Finds declarations without a parser. The code has its comments and strings blanked, so its brackets match.

/** Stands for each character inside a bracket, in an outline. */
export const INSIDE = '§';
export const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;

export type Range = readonly [from: number, to: number];

/** The code at the same length, with only the outermost level of a range left. */
export function outlineOf(code: string, [from, to]: Range = [0, code.length]): string {
  let [outline, copied, depth] = [' '.repeat(from), from, 0];
  for (const { 0: bracket, index } of code.slice(from, to).matchAll(/[()[\]{}]/g)) {
    const at = from + index;
    if ('([{'.includes(bracket)) {
      if (depth++ === 0) [outline, copied] = [outline + code.slice(copied, at + 1), at + 1];
    } else if (depth > 0 && --depth === 0) [outline, copied] = [outline + INSIDE.repeat(at - copied), at];
  }
  return outline + (depth > 0 ? INSIDE.repeat(to - copied) : code.slice(copied, to));
}

export const rangeOf = (match: RegExpMatchArray, group: string): Range | undefined => match.indices?.groups?.[group];

/** A pattern for `rangeOf`. */
export const pattern = (source: string): RegExp => new RegExp(source, 'dgmu');

/** The ranges between the commas of a list. Angle brackets count as brackets. */
export function itemsIn(code: string, [from, to]: Range): Range[] {
  const items: Range[] = [];
  let [start, depth] = [from, 0];
  for (let at = from; at <= to; at++) {
    if (at === to || (code[at] === ',' && depth <= 0)) {
      items.push([start, at]);
      start = at + 1;
    } else if ('([{'.includes(code[at]) || (code[at] === '<' && /\w\s*<[^<=]/.test(code.slice(at - 2, at + 2))))
      depth++;
    else if (')]}'.includes(code[at]) || (code[at] === '>' && code[at - 1] !== '=' && depth > 0)) depth--;
  }
  return items.filter((range) => code.slice(...range).trim() !== '');
}

export interface Scope {
  /** The outline of its body. */
  readonly outline: string;
  /** The class whose body it is. */
  readonly owner?: string;
  readonly keyword?: string;
  readonly body: Range;
}

/** The file and each class outside a function. A class comes after the scope that holds it. */
export function scopesOf(code: string, keywords: string): Scope[] {
  const classes = pattern(
    String.raw`(?<![\w.])(?<keyword>${keywords})\s+(?<owner>${NAME})(?:(?!\b(?:class|fun)\b)[^;{}=])*\{(?<body>${INSIDE}*)\}`,
  );
  const scopes: Scope[] = [{ outline: outlineOf(code), body: [0, code.length] }];
  for (const { outline } of scopes)
    for (const match of outline.matchAll(classes)) {
      const { keyword, owner } = match.groups ?? {};
      const body = rangeOf(match, 'body') ?? [0, 0];
      // In C, `struct Node *make(…) {` opens a function.
      if (keyword !== 'struct' || !match[0].includes('('))
        scopes.push({ outline: outlineOf(code, body), owner, keyword, body });
    }
  return scopes;
}

export const blanked = (text: string): string => text.replace(/[^\n]/g, ' ');

export const mentions = (code: string, name: string): boolean =>
  new RegExp(String.raw`(?<![\p{L}\p{N}_$])${name.replaceAll('$', '\\$')}(?![\p{L}\p{N}_$])`, 'u').test(code);

/** The code with these ranges blanked. */
export const without = (code: string, ranges: readonly Range[]): string =>
  ranges.reduce((left, [from, to]) => left.slice(0, from) + blanked(left.slice(from, to)) + left.slice(to), code);

/** Replaces what `search` matches outside comments and strings. It must be global. */
export function replaceInCode(text: string, code: string, search: RegExp, replacement: string): string {
  let [replaced, copied] = ['', 0];
  for (const { 0: found, index } of code.matchAll(search))
    [replaced, copied] = [replaced + text.slice(copied, index) + replacement, index + found.length];
  return replaced + text.slice(copied);
}

export const inserted = (text: string, at: number, addition: string): string =>
  text.slice(0, at) + addition + text.slice(at);
