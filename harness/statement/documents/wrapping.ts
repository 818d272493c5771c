// Finds the paragraphs in lines that a page, an editor or a typesetter has broken.

import { plainText } from './formulas.js';
import type { Piece } from './piece.js';
import { roleOf, says } from './wording.js';

const BULLET = /^\s*(?:[•◦▪‣●○■※]\s*|[-*·]\s+(?=\S))/;
/** Text is not wrapped to fewer columns than this, or to more than that. */
const WIDTHS = { least: 40, most: 130 };

const columnsOf = (line: string): number => line.length + (line.match(/[\u1100-\u11FF\u2E80-\uD7AF]/g)?.length ?? 0);
const hasOpenBracket = (line: string): boolean => line.lastIndexOf('(') > line.lastIndexOf(')');

/** The columns that `lines` were wrapped to, or Infinity if each paragraph has a line of its own. */
export function wrapWidth(lines: readonly string[]): number {
  const widest = lines.reduce((most, line) => Math.max(most, columnsOf(line)), 0);
  return widest >= WIDTHS.least && widest <= WIDTHS.most ? widest : Infinity;
}

function goesOn(line: string, next: string, width: number): boolean {
  const [before, after] = [line.trim(), next.trim()];
  if (BULLET.test(next) || [before, after].some((text) => roleOf(text) || says('banner', text))) return false;
  if (/^[),;]|^\.(?!\.)/.test(after) || /[,(≤≥<=+]$/.test(before) || /^[≤≥<=]/.test(after)) return true;
  if (hasOpenBracket(before) && after.includes(')')) return true;
  if (says('endsSentence', before)) return /^\(.*[≤<]/.test(after);
  if (/^ [—(]/.test(next) && !line.startsWith('  ')) return true;
  if (
    says('endsMidSentence', before) ||
    says('startsMidSentence', after) ||
    (/^ ?[—(]/.test(next) && says('prose', before))
  )
    return true;
  const isFull = columnsOf(`${before} ${after.split(' ')[0]}`) > width * 0.8;
  return isFull && says('prose', before);
}

export function paragraphsOf(lines: readonly string[], width = Infinity): Piece[] {
  const paragraphs: string[] = [];
  lines.forEach((line, at) => {
    if (!line.trim()) return;
    if (lines[at - 1]?.trim() && goesOn(lines[at - 1], line, width))
      paragraphs.push(
        `${paragraphs.pop()}${/^[),;.]|^-\p{L}/u.test(line) || lines[at - 1].endsWith('(') ? '' : ' '}${line}`,
      );
    else paragraphs.push(line.replace(BULLET, ''));
  });
  return paragraphs.map((text) => ({ kind: 'paragraph' as const, text: plainText(text) })).filter(({ text }) => text);
}
