// Plain text, in which only the words tell a heading, a picture of the input or a sample from a paragraph.

import type { Role } from '../languages/document.js';
import { plainLines } from './formulas.js';
import { type Mend, mendFor } from './paste.js';
import type { Piece } from './piece.js';
import { roleAfter, roleOf, says, withoutButton } from './wording.js';
import { paragraphsOf, wrapWidth } from './wrapping.js';

const isBlank = (line: string): boolean => !line.trim();

function trimmed(lines: readonly string[]): string[] {
  const isText = (line: string): boolean => !isBlank(withoutButton(line));
  return lines
    .slice(Math.max(0, lines.findIndex(isText)), lines.findLastIndex((line) => !isBlank(line)) + 1)
    .filter((line, at) => at > 0 || isText(line));
}

function verbatim(lines: readonly string[], mayRunOn = false): Piece {
  const exact = lines.join('\n');
  return { kind: 'verbatim', exact, text: plainLines(exact), mayRunOn };
}

/** Prose, in which the short lines after "in the following format:" are a picture of the input. */
function proseOf(lines: readonly string[], width: number): Piece[] {
  const opening = lines.findIndex(
    (line, at) => says('opensPicture', `${lines[at - 1] ?? ''} ${line}`.trim()) && !isBlank(line),
  );
  if (opening < 0) return paragraphsOf(lines, width);
  const rest = lines.slice(opening + 1);
  const end = rest.findIndex((line) => says('prose', line) || /[≤≦<]|\\le/.test(line));
  const picture = trimmed(end < 0 ? rest : rest.slice(0, end)).filter((line) => !isBlank(line));
  return [
    ...paragraphsOf(lines.slice(0, opening + 1), width),
    ...(picture.length > 0 ? [verbatim(picture)] : []),
    ...(end < 0 ? [] : proseOf(rest.slice(end), width)),
  ];
}

/** The pattern of a line's tokens: all numbers, one word, or a run of words and numbers such as "Case #1: 5". */
const shapeOf = (line: string): string =>
  /^(?:\s*-?\d+(?:\.\d+)?(?!\S))+\s*$|^\s*(?:[A-Za-z\d]+|[#.*]+)\s*$/.test(line)
    ? ''
    : line.trim().replace(/-?[\d.]+/g, '0');

/** An explanation may follow an output with nothing between, so an output is sure only if every line is plainly data. */
function outputOf(lines: readonly string[], mend: Mend): Piece[] {
  const end = lines.findIndex((line) => isBlank(line) || says('prose', line));
  if (end >= 0) return [verbatim(lines.slice(0, end), true), ...paragraphsOf(mend(lines.slice(end)))];
  // A page's own words, such as "Comments", may follow the last output.
  const endsInTitle = /^[-\d]/.test(lines[0] ?? '') && /^[A-Z][a-z]{4,}\s*$/.test(lines.at(-1) ?? '');
  return [
    verbatim(
      lines,
      lines.length === 0 || endsInTitle || lines.some((line) => ![shapeOf(lines[0]), ''].includes(shapeOf(line))),
    ),
  ];
}

export function textPieces(text: string): Piece[] {
  const lines = text.split('\n');
  const width = wrapWidth(lines);
  const mend = mendFor(text);
  const pieces: Piece[] = [];
  const roles: Role[] = [];
  let body: string[] = [];
  const close = (): void => {
    const role = roles.at(-1);
    // Prose under a sample's first line may be an explanation, and then the input has no sure end.
    const isData =
      role === 'sampleInput' &&
      !says('describesInput', body.join(' ')) &&
      !trimmed(body)
        .slice(1)
        .some((line) => says('prose', line));
    if (isData) pieces.push(verbatim(trimmed(body)));
    else pieces.push(...(role === 'sampleOutput' ? outputOf(trimmed(body), mend) : proseOf(mend(body), width)));
    body = [];
  };
  for (const [at, line] of lines.entries()) {
    // A banner may name the streams, as "input" above "standard input".
    const isBanner = says('banner', `${line} ${lines[at + 1]}`) && !roles.includes('input');
    const named = roleOf(line) ?? (roles.includes('input') && says('footer', line.trim()) ? 'dropped' : undefined);
    const role = named && roleAfter(named, roles);
    if (role && isBanner) continue;
    // A sample's data may have a word that is also a heading.
    const isData =
      roles.at(-1) === 'sampleInput'
        ? role !== 'sampleOutput'
        : roles.at(-1) === 'sampleOutput' && /^[a-z]+$|^[A-Z]+$/.test(line) && role !== 'sampleInput';
    if (!role || isData) {
      body.push(line);
      continue;
    }
    close();
    roles.push(role);
    pieces.push({ kind: 'paragraph', text: line.trim() });
  }
  close();
  return pieces;
}
