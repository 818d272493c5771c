// From a file's bytes to a statement.

import path from 'node:path';
import { UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { decodeText } from '../../build/source.js';
import type { Statement } from '../statement.js';
import { callsIn } from './calls.js';
import { htmlAsShown, htmlPieces } from './html.js';
import { judgingOf } from './judging.js';
import { isLatex, latexPieces } from './latex.js';
import { htmlOfMarkdown } from './markdown.js';
import { mendFor } from './paste.js';
import { pdfPieces } from './pdf.js';
import type { Piece } from './piece.js';
import { type Parts, partsOf } from './sections.js';
import { textPieces } from './text.js';
import { languageOf, says } from './wording.js';

const MB = 2 ** 20;
/** The text of a statement, without a page's markup, is far shorter than this. */
const MOST_TEXT = MB / 4;
/** A document with more headings that we do not know is most likely a manual. */
const MOST_OTHER_HEADINGS = 12;
const SOURCE_FILE = /\.(?:c|cc|cpp|cxx|h|hpp|py|java|kt|js|mjs|ts|rs|go|cs|rb|swift|sh|json|ya?ml)$/i;

const isMarkdown = (text: string): boolean =>
  /^#{1,6} +\S*[\p{L}[]|^```|^\*\*\p{L}.*\*\*|^\p{L}.*\n(?:={3,}|-{3,})$/mu.test(text);

/** The examples of a function take the place of any samples. `shown` are the texts that may hold them. */
function withCalls(parts: Parts, ...shown: string[]): Parts {
  const calls = shown.map((text) => callsIn(text, parts)).find(Boolean);
  return { ...parts, ...calls };
}

/** Each limit of a function has a line, which often starts with a name and so looks like the rest of a sentence. */
async function withLimitsApart(
  parts: Parts,
  text: string,
  piecesOf: (text: string) => Piece[] | Promise<Piece[]>,
): Promise<Parts> {
  if (!parts.parameters || text.includes('</li>')) return parts;
  const { limits } = partsOf(await piecesOf(text.replaceAll('\n', '\n\n'))).sections;
  return { ...parts, sections: { ...parts.sections, limits } };
}

async function markdownParts(text: string): Promise<Parts> {
  const html = await htmlOfMarkdown(text);
  const parts = withCalls(partsOf(await htmlPieces(html, mendFor(text))), await htmlAsShown(html), text);
  if (parts.parameters) return withLimitsApart(parts, text, async (apart) => htmlPieces(await htmlOfMarkdown(apart)));
  if (parts.samples.length > 0 || !parts.roles.includes('sampleInput')) return parts;
  // Samples that were pasted with no fences are read as in plain text, unless they have markup.
  const { samples } = partsOf(textPieces(text));
  return { ...parts, samples: samples.filter(({ input, output }) => !/[`<>\\|]|\*\*\w/.test(input + output)) };
}

async function partsIn(bytes: Buffer, name: string): Promise<Parts> {
  const refusal = (cause: string): UserError => new UserError(`cannot read ${name}: ${cause}`);
  if (bytes.length > LIMITS.statementBytes)
    throw refusal(`it is larger than the limit of ${LIMITS.statementBytes / MB} MB`);
  if (bytes.subarray(0, 1024).includes('%PDF-') || /\.pdf$/i.test(name)) return partsOf(await pdfPieces(bytes, name));
  const text = decodeText(bytes).text.normalize();
  if (text.includes('\0')) throw refusal('it is not text, HTML, Markdown, LaTeX or a PDF');
  const isPage = /\.x?html?$/i.test(name) || /^\s*(?:<!--[^>]*>\s*)*<(?:!doctype|html)/i.test(text);
  if (isPage || (!isMarkdown(text) && /<\/(?:p|div|h\d|pre)>/i.test(text)))
    return withCalls(partsOf(await htmlPieces(text)), await htmlAsShown(text));
  if (text.replace(/<[^<>]*>|\(data:[^()]*\)/g, '').length > MOST_TEXT)
    throw refusal('it is too long to be one statement');
  if (/\.tex$/i.test(name) || isLatex(text)) return partsOf(latexPieces(text));
  return isMarkdown(text)
    ? markdownParts(text)
    : withLimitsApart(withCalls(partsOf(textPieces(text)), text), text, textPieces);
}

/** A README about software may have a heading "Input" too, so the words under the heading must fit. */
function isStatement({ sections, samples, roles, otherHeadings }: Parts): boolean {
  const described = [...sections.input, ...sections.limits].map(({ text }) => text).join('\n');
  const hasBounds = /\d ≤ | ≤ -?\d/.test(described);
  if (roles.includes('project') || otherHeadings > MOST_OTHER_HEADINGS) return hasBounds && samples.length > 0;
  return hasBounds || says('describesInput', described) || samples.length > 0 || roles.includes('interaction');
}

/** `name` is the file's, or '-' for pasted text. Gives undefined for a document that is no statement. */
export async function statementOf(bytes: Uint8Array, name: string): Promise<Statement | undefined> {
  if (SOURCE_FILE.test(name)) return undefined;
  const shown = name === '-' ? 'the pasted text' : name;
  const parts = await partsIn(Buffer.from(bytes), shown).catch((error) => {
    throw error instanceof RangeError ? new UserError(`cannot read ${shown}: its markup is nested too deeply`) : error;
  });
  if (!isStatement(parts)) return undefined;
  const problems = Math.min(...['input', 'output'].map((role) => parts.roles.filter((seen) => seen === role).length));
  if (problems > 1) throw new UserError(`cannot read ${shown}: it holds ${problems} statements; give only one`);
  const { sections, parameters } = parts;
  const judging = judgingOf(parts);
  const samples = parts.samples.map(({ number, input, output }) => ({
    name: `${number} of ${path.basename(shown)}`,
    input,
    // One side of a dialogue is no answer to compare with.
    ...(output === undefined || judging.isInteractive ? {} : { output }),
  }));
  const prose = [...sections.story, ...sections.input, ...sections.limits].map(({ text }) => text).join('\n');
  const isTypeset = /\\leq?\b|<sup>|upper-index/.test(Buffer.from(bytes).toString('latin1'));
  return { language: languageOf(prose), sections, samples, judging, isTypeset, ...(parameters && { parameters }) };
}
