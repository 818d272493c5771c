// The small parts that the page's sections share.

import { gzipSync } from 'node:zlib';
import { counted, excerpt } from '../../base/text.js';
import { digest } from '../../bundle.js';
import { VERDICT_NAMES } from '../../explain/wording.js';
import type { Verdict } from '../../model/verdict.js';
import { Markup, markup } from '../markup.js';
import { keyOf } from '../roster.js';

const SHOWN = { lines: 40, columns: 400 };
const MOST_SOURCE_LINES = 600;
/** A longer text is packed, or a class's page would be too large to open. */
const LONGEST_UNPACKED = 2 ** 20;

export const badge = (kind: string, text: string = kind): Markup =>
  markup`<span class="badge ${kind.toLowerCase()}">${text}</span>`;

export const verdictBadge = (verdict: Verdict, isExpected = false): Markup =>
  isExpected ? badge('expected', `${VERDICT_NAMES[verdict]}, as expected`) : badge(verdict, VERDICT_NAMES[verdict]);

/** The id of the card that says what a candidate was tried on. */
export const triedId = (who: { problem: string; candidate: string }): string =>
  `tried-${digest(keyOf(who)).slice(0, 10)}`;
export const compileId = (who: { problem: string; candidate: string }): string =>
  `compile-${digest(keyOf(who)).slice(0, 10)}`;

/** What the filter looks at. */
export const filterable = (...words: string[]): Markup => markup`data-words="${words.join(' ')}"`;

function withTokenMarked(text: string, token: number): Markup {
  const found = [...text.matchAll(/\S+/g)][token];
  if (!found) return markup`${text}`;
  return markup`${text.slice(0, found.index)}<mark>${found[0]}</mark>${text.slice(found.index + found[0].length)}`;
}

function download(whole: string, file: string): Markup {
  const isPacked = whole.length > LONGEST_UNPACKED;
  const bytes = isPacked ? gzipSync(whole) : Buffer.from(whole);
  const address = new Markup(`data:${isPacked ? 'application/gzip' : 'text/plain'};base64,${bytes.toString('base64')}`);
  return markup`<a class="button" download="${file}${isPacked && '.gz'}" href="${address}">Download</a>`;
}

/** A text that is cut short can be had whole, under the name `file`. */
export function pane(
  title: string,
  whole: string,
  file: string,
  { marked, copy }: { marked?: number; copy?: boolean } = {},
): Markup {
  const { text, isCut } = excerpt(whole, SHOWN.lines, SHOWN.columns);
  const buttons = markup`${copy && markup`<button type="button" class="copy scripted">Copy</button>`}${isCut && download(whole, file)}`;
  const shown =
    whole.trim() === ''
      ? markup`<p class="empty">(nothing)</p>`
      : markup`<pre>
${marked === undefined ? text : withTokenMarked(text, marked)}</pre>`;
  return markup`<figure class="pane"><figcaption><span>${title}</span>${buttons}</figcaption>
${shown}${isCut && markup`<p class="aside">Cut short: it has ${counted(whole.length, 'byte')} in all.</p>`}</figure>`;
}

export function listing(source: string, allMarked: readonly number[], isOpen = allMarked.length > 0): Markup {
  const lines = source.replace(/\n$/, '').split('\n');
  const first = Math.max(0, Math.min((allMarked[0] ?? 0) - MOST_SOURCE_LINES / 2, lines.length - MOST_SOURCE_LINES));
  const shown = lines.slice(first, first + MOST_SOURCE_LINES).map((line, at) => {
    const text = line.slice(0, SHOWN.columns);
    return markup`<li>${allMarked.includes(first + at + 1) ? markup`<mark>${text}</mark>` : text}</li>`;
  });
  return markup`<details${isOpen && markup` open`}><summary>Source${allMarked.length > 0 && `, with line${allMarked.length > 1 ? 's' : ''} ${allMarked.join(', ')} marked`}</summary>
<ol class="source" start="${first + 1}">${shown}</ol></details>`;
}
