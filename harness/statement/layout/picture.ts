// A sketch from a picture of the input, in which dots stand for the items and the lines that are left out.

import { placesBetween, type Term, type Variable } from '../text/formula.js';
import { FormulaReader, termOfIndex } from '../text/parse-formula.js';
import { lengthOfSeries } from './mentions.js';
import { type Mention, mentionsOf, type Shape } from './sketch.js';

const TOKEN = /\.{2,}|[A-Za-z]+'?(?: ?_(?:\{(?:[^{}]|\{[^{}]*\})*\}|[A-Za-z\d]+?(?=[A-Za-z]_|\b))|\d+)?|\d+/g;
const DOTS_ALONE = /^[\s:.⋮︙|]+$/;
const MOST_LINES_OF_ITEM = 4;

interface Token {
  readonly variable?: Variable;
  readonly text: string;
  readonly isJoined: boolean;
}

function tokensOf(line: string): Token[] {
  return [...line.matchAll(TOKEN)].map(({ 0: text, index }) => {
    const term = new FormulaReader(text, new Set(text.match(/[A-Za-z]+'?/))).term();
    return {
      text,
      variable: term?.kind === 'variable' ? term : undefined,
      isJoined: /\S/.test(line[index - 1] ?? ' '),
    };
  });
}

/** `a_{11} ... a_{1W}` has two subscripts with no comma. */
function withSplitIndices(line: readonly Token[]): Token[] {
  const isPair = (variable?: Variable): boolean => variable?.indices.length === 1 && /^\w\w$/.test(variable.indices[0]);
  return line.map((token) => {
    const alike = line.filter(({ variable }) => variable?.base === token.variable?.base);
    const { variable } = token;
    return variable && alike.length > 1 && alike.every((each) => isPair(each.variable))
      ? { ...token, variable: { ...variable, indices: [...variable.indices[0]] } }
      : token;
  });
}

function mentionsIn(line: readonly Token[]): Mention[] {
  const dots = line.findIndex(({ text }) => text.startsWith('..'));
  const last =
    dots < 0
      ? undefined
      : line.findLast(({ variable }, at) => at > dots && variable?.base === line[dots + 1].variable?.base);
  const from = last
    ? line.findIndex(
        ({ variable }, at) => at < dots && variable?.base === last.variable?.base && variable?.indices.length,
      )
    : -1;
  const first = line[from]?.variable;
  if (!first || !last?.variable)
    return line.flatMap(({ variable }) => (variable ? [{ name: variable, nouns: [] }] : []));
  const isWord = line.slice(from + 1, dots + 1).some(({ isJoined }) => isJoined);
  const length = lengthOfSeries({ kind: 'series', first, last: last.variable });
  return [
    ...mentionsIn(line.slice(0, from)),
    { name: last.variable, isIndexed: true, length, kind: isWord ? 'word' : undefined, isJoined: isWord, nouns: [] },
    ...mentionsIn(line.slice(line.indexOf(last) + 1)),
  ];
}

const basesOf = (shapes: readonly Shape[]): string => String(mentionsOf(shapes).map(({ name }) => name?.base));

/** The shapes before the dots and after them, with what both have as a repeat. */
function repeated(before: readonly Shape[], after: readonly Shape[]): Shape[] | undefined {
  for (let lines = 1; lines <= Math.min(MOST_LINES_OF_ITEM, after.length); lines++) {
    const bases = basesOf(after.slice(0, lines));
    let [from, to] = [before.length, 0];
    while (
      from >= lines &&
      basesOf(before.slice(from - lines, from)) === bases &&
      isCounting(before.slice(from - lines, from))
    )
      from -= lines;
    while (basesOf(after.slice(to, to + lines)) === bases) to += lines;
    if (from === before.length) continue;
    const body = after.slice(to - lines, to);
    const [start, end] = [before.slice(from), body].map((shapes) =>
      termOfIndex(mentionsOf(shapes)[0].name?.indices[0] ?? ''),
    );
    for (const mention of mentionsOf(body)) mention.isIndexed = true;
    const count: Term | undefined = start && end && placesBetween(start, end);
    return [...before.slice(0, from), { kind: 'repeat', count, body }, ...after.slice(to)];
  }
  return undefined;
}

const isCounting = (shapes: readonly Shape[]): boolean => /^\d/.test(mentionsOf(shapes)[0]?.name?.indices[0] ?? '');

function shapesOf(picture: string): Shape[] | undefined {
  const runs: Shape[][] = [[]];
  for (const line of picture.split('\n').filter((each) => each.trim())) {
    if (!DOTS_ALONE.test(line))
      runs[runs.length - 1].push({ kind: 'row', mentions: mentionsIn(withSplitIndices(tokensOf(line))) });
    else if (runs[runs.length - 1].length > 0) runs.push([]);
  }
  const [first, ...others] = runs;
  return others.reduce<Shape[] | undefined>((shapes, run) => shapes && repeated(shapes, run), first);
}

/** Later pictures show what the first one's `case_i` or `query_i` stands for. */
export function shapesOfPictures([first, ...others]: readonly string[]): Shape[] | undefined {
  const shapes = /[^\0-\x7f⋮︙]|[≤<=]/.test(first) ? undefined : shapesOf(first);
  const last = shapes?.at(-1);
  if (last?.kind !== 'repeat' || !/^[a-z]{4,}$/i.test(basesOf(last.body)) || others.length === 0) return shapes;
  const kinds = others.flatMap((picture) => picture.trim().split('\n')).map(tokensOf);
  const isChoice = kinds.every(([token]) => token && !token.variable);
  const body: Shape[] | undefined = isChoice
    ? [{ kind: 'choice', kinds: new Map(kinds.map(([token, ...rest]) => [token.text, mentionsIn(rest)])) }]
    : shapesOf(others[0]);
  last.body = body ?? last.body;
  return shapes;
}
