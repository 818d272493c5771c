// From a file's bytes to a statement.

import path from 'node:path';
import { UserError } from '../../base/errors.js';
import { decodeText } from '../../build/source.js';
import type { Statement } from '../statement.js';
import { htmlPieces } from './html.js';
import { judgingOf } from './judging.js';
import { htmlOfMarkdown } from './markdown.js';
import type { Piece } from './piece.js';
import { type Parts, partsOf } from './sections.js';
import { textPieces } from './text.js';
import { languageOf, says } from './wording.js';

const MB = 2 ** 20;
/** A saved page may hold its pictures, and a PDF its fonts. */
export const MOST_STATEMENT_BYTES = 16 * MB;

async function piecesOf(bytes: Buffer, name: string): Promise<Piece[]> {
  const shown = name === '-' ? 'the pasted text' : name;
  if (bytes.length > MOST_STATEMENT_BYTES)
    throw new UserError(`cannot read ${shown}: it is larger than the limit of ${MOST_STATEMENT_BYTES / MB} MB`);
  const { text } = decodeText(bytes);
  if (text.includes('\0')) throw new UserError(`cannot read ${shown}: it is not text, HTML, Markdown, LaTeX or a PDF`);
  const isMarkdown = /^#{1,6} +\S*[\p{L}[]|^```|^\*\*\p{L}.*\*\*/mu.test(text);
  const isHtml =
    /\.x?html?$/i.test(name) ||
    /^\s*<(?:!doctype|html)/i.test(text) ||
    (!isMarkdown && /<\/(?:p|div|h\d|pre)>/i.test(text));
  if (isHtml) return htmlPieces(text);
  return isMarkdown ? htmlPieces(await htmlOfMarkdown(text)) : textPieces(text);
}

/** A README about software may have a heading "Input" too, so the words under the heading must fit. */
function isStatement({ sections, samples, roles }: Parts): boolean {
  const described = [...sections.input, ...sections.limits].map(({ text }) => text).join('\n');
  const hasBounds = /\d.* ≤ | ≤ .*\d/.test(described);
  if (roles.has('project')) return hasBounds && samples.length > 0;
  return (
    hasBounds ||
    says('describesInput', described) ||
    samples.length > 0 ||
    (described !== '' && roles.has('output') && roles.has('story'))
  );
}

/** `name` is the file's, or '-' for pasted text. Gives undefined for a document that is no statement. */
export async function statementOf(bytes: Uint8Array, name: string): Promise<Statement | undefined> {
  const parts = partsOf(await piecesOf(Buffer.from(bytes), name));
  if (!isStatement(parts)) return undefined;
  const { sections } = parts;
  const judging = judgingOf(parts);
  const source = name === '-' ? 'the statement' : path.basename(name);
  const samples = parts.samples.map(({ input, output }, at) => ({
    name: `${at + 1} of ${source}`,
    input,
    // One side of a dialogue is no answer to compare with.
    ...(output === undefined || judging.isInteractive ? {} : { output }),
  }));
  const prose = [...sections.story, ...sections.input, ...sections.limits].map(({ text }) => text).join('\n');
  return { language: languageOf(prose), sections, samples, judging };
}
