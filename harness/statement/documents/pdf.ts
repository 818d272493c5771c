// A PDF with text: its prose is read as plain text is, and its tables of samples by where their cells stand.

import { messageOf, UserError } from '../../base/errors.js';
import { type Line, pagesOf, type Run, textOf } from './pdf-lines.js';
import type { Piece } from './piece.js';
import { textPieces } from './text.js';
import { roleOf, says, titlesSamples } from './wording.js';

const MOST_PAGES = 12;

const rightOf = ({ x, width }: Run): number => x + width;
const lineEnd = ({ runs }: Line): number => rightOf(runs[runs.length - 1]);

/** Drops page numbers, footnotes, and the titles that stand at the top or the foot of several pages. */
function withoutMargins(pages: readonly Line[][]): Line[][] {
  const wordsOf = (line: Line): string => textOf(line).replace(/[\d\s]/g, '');
  const edgesOf = (page: Line[]): Line[] => [...new Set([...page.slice(0, 2), ...page.slice(-2)])];
  const edges = pages.flatMap(edgesOf);
  const isMargin = (line: Line): boolean =>
    says('pageNumber', textOf(line)) ||
    (wordsOf(line) === ''
      ? line.y < 60
      : !columnsOf(line) &&
        edges.some(
          (other) =>
            other !== line && other.y === line.y && wordsOf(other) === wordsOf(line) && wordsOf(line).length > 12,
        ));
  return pages.map((page) => {
    const footnote = page.findIndex((line, at) => at > page.length / 2 && /^\^\{[\d*∗†]\} ?\p{L}/u.test(textOf(line)));
    return page
      .slice(0, footnote < 0 ? undefined : footnote)
      .filter((line) => !(edges.includes(line) && isMargin(line)));
  });
}

/** The two titles of a table of samples, if `line` is those. */
function columnsOf(line: Line): [Run[], Run[]] | undefined {
  const second = line.runs.findIndex((run, at) => at > 0 && run.x - rightOf(line.runs[at - 1]) > 2 * line.size);
  if (second < 0) return undefined;
  const [left, right] = [line.runs.slice(0, second), line.runs.slice(second)];
  return titlesSamples(textOf({ ...line, runs: left }), textOf({ ...line, runs: right })) ? [left, right] : undefined;
}

/** The sample in `rows`. There is none if the text does not keep to two columns. */
function sampleOf([left, right]: [Run[], Run[]], rows: readonly Line[]): Piece[] {
  const runs = rows.flatMap((row) => row.runs);
  if (runs.length === 0) return [];
  const middleOf = (title: Run[]): number => (title[0].x + rightOf(title[title.length - 1])) / 2;
  const isCentred = left[0].x - runs[0].x > 2 * runs[0].size;
  const border = (isCentred ? (middleOf(left) + middleOf(right)) / 2 : right[0].x) - runs[0].size / 2;
  const [input, output] = [(run: Run) => run.x < border, (run: Run) => run.x >= border].map((isInside) =>
    rows.map((row) => textOf({ ...row, runs: row.runs.filter(isInside) })).filter(Boolean),
  );
  if (output.length === 0 || runs.some((run) => run.x < border && rightOf(run) > border)) return [];
  // A line that fills its cell may have been wrapped, and a gap may be an empty line or the border with the next sample.
  const isWrapped = runs.some(
    (run) => rightOf(run) - (run.x < border ? runs[0].x : border) > (border - runs[0].x) * 0.9,
  );
  const heights = [...new Set(rows.map(({ y }) => Math.round(y)))].sort((a, b) => b - a);
  const steps = heights.slice(1).map((y, at) => heights[at] - y);
  if (isWrapped || steps.some((step) => step > 1.9 * runs[0].size)) return [];
  return [{ kind: 'sample', text: '', input: input.join('\n'), output: output.join('\n') }];
}

/** Parts the rows of one table into its samples, where each cell is drawn whole: a sample starts with a step back left. */
function samplesOf(titles: [Run[], Run[]], rows: readonly Line[]): Piece[] {
  const groups: Line[][] = [[]];
  const isRight = ({ runs }: Line): boolean => runs[0].x > rightOf(titles[0][titles[0].length - 1]);
  rows.forEach((row, at) => {
    if (at > 0 && !isRight(row) && isRight(rows[at - 1])) groups.push([]);
    groups[groups.length - 1].push(row);
  });
  return groups.flatMap((group) => sampleOf(titles, group));
}

/** Lines that reach the margin are joined, and a wider gap than usual parts paragraphs. */
function proseOf(lines: readonly Line[], margin: number): Piece[] {
  const text = lines.reduce((before, line, at) => {
    const above = lines[at - 1];
    const words = textOf(line);
    if (!above) return words;
    const isClose = above.y - line.y < 1.6 * line.size;
    if (isClose && /[a-z]{2}-$/.test(before) && /^[a-z]/.test(words)) return before.slice(0, -1) + words;
    const goesOn =
      isClose &&
      lineEnd(above) > margin * 0.93 &&
      says('prose', textOf(above)) &&
      !words.startsWith('•') &&
      !roleOf(words) &&
      !says('banner', words);
    return before + (goesOn ? ' ' : isClose || !says('prose', textOf(above)) ? '\n' : '\n\n') + words;
  }, '');
  // Nothing here shows where a sample's output ends, or which of its lines were wrapped.
  return textPieces(text).map((piece) => (piece.kind === 'verbatim' ? { ...piece, mayRunOn: true } : piece));
}

function piecesOf(pages: readonly Line[][]): Piece[] {
  const lines = pages.flat();
  const margin = lines.reduce((most, line) => Math.max(most, lineEnd(line)), 0);
  const pieces: Piece[] = [];
  let start = 0;
  for (let at = 0; at < lines.length; at++) {
    const titles = columnsOf(lines[at]);
    if (!titles) continue;
    const font = lines[at + 1]?.runs[0].font;
    let end = at + 1;
    while (end < lines.length && !columnsOf(lines[end]) && lines[end].runs.every((run) => run.font === font)) end++;
    const rows = lines.slice(at + 1, end);
    // In the font of the prose, or over two pages, it is not sure where the table ends.
    const isSure =
      pages.some((page) => page.includes(lines[at]) && rows.every((row) => page.includes(row))) &&
      !lines.slice(0, at).some(({ runs }) => runs.some((run) => run.font === font && run.text.length > 50));
    pieces.push(...proseOf(lines.slice(start, at), margin), {
      kind: 'heading',
      text: textOf(lines[at]),
      level: 1,
      role: 'examples',
    });
    if (isSure) pieces.push(...samplesOf(titles, rows));
    start = end;
    at = end - 1;
  }
  return [...pieces, ...proseOf(lines.slice(start), margin)];
}

export async function pdfPieces(bytes: Uint8Array, name: string): Promise<Piece[]> {
  const pages = await pagesOf(bytes, MOST_PAGES).catch((error) => {
    const causes: Record<string, string> = { PasswordException: 'the PDF needs a password', Error: messageOf(error) };
    throw new UserError(`cannot read ${name}: ${causes[error?.name] ?? 'the PDF is damaged'}`);
  });
  if (!pages.flat().some((line) => /\p{L}{2}/u.test(textOf(line))))
    throw new UserError(`cannot read ${name}: the PDF has no text, only pictures; paste the statement's text instead`);
  return piecesOf(withoutMargins(pages));
}
