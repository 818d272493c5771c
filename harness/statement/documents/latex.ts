// A statement in LaTeX, as ICPC's packages and Polygon's olymp.sty have it.

import type { Role } from '../languages/document.js';
import { argumentAt, MARKED_FORMULA, plainLines, plainText } from './formulas.js';
import type { Piece } from './piece.js';

/** The commands and environments that open a section. */
const SECTIONS: Readonly<Record<string, Role>> = {
  InputFile: 'input',
  Input: 'input',
  OutputFile: 'output',
  Output: 'output',
  Interaction: 'interaction',
  Constraints: 'limits',
  Scoring: 'subtasks',
  Subtasks: 'subtasks',
  Example: 'examples',
  Examples: 'examples',
  Explanation: 'notes',
  Explanations: 'notes',
  Note: 'notes',
  Notes: 'notes',
};

/** Commands that leave no text, with the number of their arguments. */
const SILENT: Readonly<Record<string, number>> = {
  illustration: 3,
  exmpfile: 2,
  setlength: 2,
  problemname: 1,
  includegraphics: 1,
  caption: 1,
  cline: 1,
  ref: 1,
  href: 1,
  multicolumn: 2,
};
const SPACING =
  /^(?:noindent|centering|hline|(?:top|mid|bottom)rule|(?:small|med|big)skip|newpage|pagebreak|clearpage|[hv]fill|maketitle|nextsample|remainingsamples)$/;
const VERBATIM = /\\begin\{(verbatim|lstlisting|minted|alltt)\}.*\n([\s\S]*?)\\end\{\1\}/;
const PICTURE = /\\begin\{(figure|wrapfigure|tikzpicture|comment)\*?\}[\s\S]*?\\end\{\1\*?\}/g;

export const isLatex = (text: string): boolean =>
  /^\s*\\(?:documentclass|problemname|(?:sub)?section\*?\{|InputFile|begin\{(?:problem|Input|document)\})/m.test(text);

function argumentsAt(tex: string, from: number, count: number): [values: string[], end: number] {
  const values: string[] = [];
  let end = from;
  while (values.length < count) {
    const gap = /^\s*(?:\[[^\]]*\]\s*)?(?=\{)/.exec(tex.slice(end, end + 200));
    if (!gap) break;
    const [value, after] = argumentAt(tex, end + gap[0].length);
    values.push(value);
    end = after;
  }
  return [values, end];
}

/** Setters often name a bound, as in `\newcommand{\maxn}{10^5}`. Macros with parameters are left alone. */
function withMacros(tex: string): string {
  const definition = /\\(?:(?:re)?newcommand\*?\s*\{?|def\s*)\\([a-zA-Z]+)\}?\s*(\[\d\]|(?:#\d)+)?\s*(?=\{)/g;
  const macros = new Map<string, string>();
  const used = (text: string): string =>
    text.replace(/\\([a-zA-Z]+)(?:\{\})?/g, (call, name) => macros.get(name) ?? call);
  let text = '';
  let at = 0;
  for (let found = definition.exec(tex); found; found = definition.exec(tex)) {
    text += used(tex.slice(at, found.index));
    const [body, end] = argumentAt(tex, definition.lastIndex);
    // The cut keeps macros that are made of each other from growing without end.
    if (!found[2]) macros.set(found[1], used(body).slice(0, 1000));
    at = definition.lastIndex = end;
  }
  return text + used(tex.slice(at));
}

const withQuotes = (tex: string): string =>
  tex
    .replace(/\\verb(\W)(.*?)\1/g, '\\texttt{$2}')
    .replace(/``|''|<<|>>/g, '"')
    .replaceAll('`', "'")
    .replace(/(?<!\\)~/g, ' ')
    .replace(/(?<!-)--(?!-)/g, '–')
    .replace(/\\text(?:super|sub)script/g, (name) => (name.includes('super') ? '^' : '_'));

/** A sample that is set with commands may not be what it seems, and is left out. */
function sampleOf(cells: readonly string[]): Piece[] {
  const exact = cells.map((cell) => cell.replace(/^\n/, '').replace(/\\([#$%&_{}])/g, '$1'));
  if (exact.length < 2 || exact.some((text) => /[\\~]/.test(text))) return [];
  return [{ kind: 'sample', text: '', input: exact[0], output: exact[1] }];
}

function prosePieces(tex: string): Piece[] {
  const pieces: Piece[] = [];
  let running = '';
  const endParagraph = (): void => {
    const text = plainText(withQuotes(running));
    if (text) pieces.push({ kind: 'paragraph', text });
    running = '';
  };
  const mark = new RegExp(
    `\\\\(?:(begin|end)\\{(\\w+)\\*?\\}|([a-zA-Z]+)\\*?)|\\\\\\\\(?:\\[\\d\\w*\\])?|\\\\[$&]|\\n\\s*\\n|&|${MARKED_FORMULA.source}`,
    'gs',
  );
  let at = 0;
  for (let found = mark.exec(tex); found; found = mark.exec(tex)) {
    const [whole, edge, environment, command = ''] = found;
    running += tex.slice(at, found.index);
    at = mark.lastIndex;
    const take = (count: number): string[] => {
      const [values, end] = argumentsAt(tex, at, count);
      at = mark.lastIndex = end;
      return values;
    };
    const name = edge === 'begin' ? environment : command;
    const isBreak = edge || /^(?:item|par|newline|exmp)$/.test(command) || /^(?:\\\\|\n)/.test(whole);
    const isHeading = Object.hasOwn(SECTIONS, name) || /^(?:(?:sub)*section|paragraph)$/.test(command);
    if (isBreak || isHeading) endParagraph();
    if (Object.hasOwn(SECTIONS, name)) pieces.push({ kind: 'heading', text: name, level: 1, role: SECTIONS[name] });
    else if (isHeading) pieces.push({ kind: 'heading', text: plainText(take(1).join('')), level: 1 });
    else if (name === 'problem')
      pieces.push(...take(5).map((text) => ({ kind: 'aside' as const, text: plainText(text) })));
    else if (name === 'tabular' || name === 'minipage') take(1);
    else if (name === 'exmp') pieces.push(...sampleOf(take(2)));
    else if (Object.hasOwn(SILENT, name)) take(SILENT[name]);
    else if (command === 'footnote') running += ` (${take(1).join('').trim()})`;
    else if (whole === '&') running += ' | ';
    else if (!isBreak && !SPACING.test(command)) running += whole;
  }
  running += tex.slice(at);
  endParagraph();
  return pieces;
}

/** A line that is only a comment ends no paragraph. In a verbatim text, `%` starts no comment. */
const withoutComments = (tex: string): string =>
  tex.replace(new RegExp(`${VERBATIM.source}|^[ \\t]*%.*\\n?|(?<!\\\\)%.*`, 'gm'), (whole, isVerbatim) =>
    isVerbatim ? whole : '',
  );

export function latexPieces(source: string): Piece[] {
  const tex = withMacros(withoutComments(source));
  const body = /\\begin\{document\}([\s\S]*?)(?:\\end\{document\}|$)/.exec(tex)?.[1] ?? tex;
  const parts = body.replace(PICTURE, '\n\n').split(VERBATIM);
  // The split gives prose, an environment's name and its text, in turn.
  return parts.flatMap((part, at): Piece[] => {
    if (at % 3 === 0) return prosePieces(part);
    return at % 3 === 1 ? [] : [{ kind: 'verbatim', text: plainLines(part), exact: part }];
  });
}
