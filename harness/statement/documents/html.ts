// A saved page or a fragment of one.

import type { parseDocument } from 'htmlparser2';
import { plainLines, plainText } from './formulas.js';
import type { Mend } from './paste.js';
import type { Piece } from './piece.js';
import { says } from './wording.js';
import { paragraphsOf } from './wrapping.js';

type Node = ReturnType<typeof parseDocument>['children'][number];
type Element = Extract<Node, { attribs: unknown }>;

const UNSEEN = /^(?:head|title|script|style|noscript|template|nav|button|select|textarea|svg|iframe|del|s|strike)$/;
const UNSEEN_CLASS = /^(?:MathJax_Preview|btn-copy|div-btn-copy|input-(?:output-)?copier|copy-button)$/;
const BLOCK =
  /^(?:p|div|li|[uod]l|d[td]|section|article|main|header|footer|blockquote|center|table|tr|caption|hr|figure|figcaption|details|summary)$/;
/** The element that holds the statement in a page of Codeforces, AtCoder, BOJ or Kattis. */
const STATEMENT = ['problem-statement', 'task-statement', 'problem-body', 'problembody'];

const isElement = (node: Node): node is Element => 'attribs' in node;
const namesOf = ({ attribs }: Element): string[] => `${attribs.class ?? ''} ${attribs.id ?? ''}`.trim().split(/\s+/);
const has = (element: Element, name: string): boolean => namesOf(element).includes(name);
const sourceOf = (node: Node): string =>
  isElement(node) ? node.children.map(sourceOf).join('') : node.type === 'text' ? node.data : '';

function find(nodes: readonly Node[], isWanted: (element: Element) => boolean): Element | undefined {
  for (const element of nodes.filter(isElement)) {
    const found = isWanted(element) ? element : find(element.children, isWanted);
    if (found) return found;
  }
  return undefined;
}

function texOfMathMl(node: Node): string {
  if (!isElement(node)) return sourceOf(node).replace(/[{}]/g, '\\$&');
  if (node.name === 'mspace') return '\\,';
  const parts = node.children.filter(isElement).map(texOfMathMl);
  if (/^m(?:sub|under)$/.test(node.name)) return `${parts[0]}_{${parts[1]}}`;
  if (node.name === 'msup') return `${parts[0]}^{${parts[1]}}`;
  if (/^m(?:subsup|underover)$/.test(node.name)) return `${parts[0]}_{${parts[1]}}^{${parts[2]}}`;
  if (node.name === 'mfrac') return `\\frac{${parts[0]}}{${parts[1]}}`;
  if (node.name === 'msqrt') return `\\sqrt(${parts.join('')})`;
  return (parts.length > 0 ? parts : node.children.map(texOfMathMl)).join('');
}

const isTexScript = (node: Node | null): boolean =>
  !!node && isElement(node) && /^math\/tex/.test(node.attribs.type ?? '');

/** MathJax and KaTeX keep up to three copies of a formula. This takes one: the TeX source, or else the MathML. */
function texOf(element: Element): string | undefined {
  if (isTexScript(element)) return sourceOf(element);
  const isDrawn = namesOf(element).some((name) =>
    /^(?:katex|MathJax(?:_(?:Display|SVG|SVG_Display|CHTML))?|MJXc-display)$/.test(name),
  );
  if (!isDrawn && !/^(?:mjx-container|math)$/.test(element.name)) return undefined;
  if (
    isTexScript(element.next) ||
    (!sourceOf(element.next ?? element).trim() && isTexScript(element.next?.next ?? null))
  )
    return '';
  const source = find(
    [element],
    (inner) => has(inner, 'mjx-copytext') || inner.attribs.encoding === 'application/x-tex',
  );
  if (source) return sourceOf(source).replace(/^\s*(?:\$+|\\[([])|(?:\$+|\\[)\]])\s*$/g, '');
  const mathMl = find([element], ({ name }) => name === 'math');
  return mathMl ? texOfMathMl(mathMl) : sourceOf(element);
}

const isUnseen = (element: Element): boolean =>
  (UNSEEN.test(element.name) && !isTexScript(element)) || namesOf(element).some((name) => UNSEEN_CLASS.test(name));

const asFormula = (tex: string): string => (tex.trim() ? `\\(${tex.replace(/\s+/g, ' ')} \\)` : '');

/** The text of `node`, with TeX for its markup. Only a <br> or a block breaks a line, unless it `isPreformatted`. */
function textOf(node: Node, isPreformatted: boolean): string {
  if (!isElement(node)) return isPreformatted ? sourceOf(node) : sourceOf(node).replace(/[\n\t]/g, ' ');
  if (isUnseen(node)) return '';
  if (node.name === 'br') return '\n';
  // A formula that is only a picture cannot be read, and its signs make its sentence count as unread.
  if (node.name === 'img' && namesOf(node).some((name) => /formula|math|equation/.test(name))) return '<image>';
  const tex = texOf(node);
  if (tex !== undefined) return asFormula(tex);
  const text = linesOf(node, (child) => textOf(child, isPreformatted));
  if (node.name === 'sub' || has(node, 'lower-index')) return text.replace(/\S(?:.*\S)?/s, '_{$&}');
  if (node.name === 'sup' || has(node, 'upper-index')) return text.replace(/\S(?:.*\S)?/s, '^{$&}');
  if (node.name === 'var' && !/\\\(|\$|`|\n/.test(text)) return text.replace(/\S(?:.*\S)?/s, asFormula);
  const isCode = /^(?:code|tt|kbd|samp)$/.test(node.name) || has(node, 'tex-font-style-tt');
  if (!isCode || isPreformatted || !text.trim()) return text;
  // LeetCode sets its formulas as code.
  const isFormula = /[_^]\{|\\\(|\w.* (?:<=?|>=?|[≤≥]) /.test(text);
  return `\`${isFormula ? plainText(text) : text.replaceAll('`', '')}\``;
}

/** The children's texts, with each block among them on lines of its own. */
function linesOf(element: Element, read: (child: Node) => string): string {
  const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  return element.children.reduce((text, child) => {
    if (!isElement(child) || !BLOCK.test(child.name) || isUnseen(child)) return text + read(child);
    return ended(text) + (ended(read(child)) || '\n');
  }, '');
}

function exactOf(node: Node): string {
  if (!isElement(node)) return sourceOf(node);
  return isUnseen(node) ? '' : node.name === 'br' ? '\n' : linesOf(node, exactOf);
}

/** A browser shows no line break that directly follows <pre>. */
const preformatted = (text: string): string => text.replace(/^\n/, '');

/** Lines outside a <pre>, without the indents and the doubled line ends of the page's source. */
const tidied = (text: string): string => text.replace(/[ \t]*\n\s*/g, '\n').trim();

/** Markdown's writers often set a sample, or a picture of the input, as a quotation of one paragraph. */
function quotedData(element: Element): Element | undefined {
  if (element.name !== 'blockquote') return undefined;
  const inner = element.children.filter(isElement);
  const paragraph = inner.length === 1 && inner[0].name === 'p' ? inner[0] : element;
  if (find(paragraph.children, ({ name }) => name !== 'br')) return undefined;
  const text = plainText(textOf(paragraph, false));
  return says('prose', text) || /[≤<]/.test(text) ? undefined : paragraph;
}

function rowOf(row: Element): Piece {
  const cells = row.children.filter(isElement);
  const exact = cells.map((cell) => {
    const pre = find([cell], ({ name }) => name === 'pre');
    return pre ? preformatted(exactOf(pre)) : tidied(exactOf(cell));
  });
  return { kind: 'row', text: cells.map((cell) => plainText(textOf(cell, false))).join(' | '), exact };
}

function shownOf(node: Node, isPreformatted: boolean): string {
  if (!isElement(node)) return isPreformatted ? sourceOf(node) : sourceOf(node).replace(/\s*\n\s*/g, ' ');
  if (isUnseen(node) || node.name === 'br') return exactOf(node);
  if (node.name === 'tr')
    return node.children
      .filter(isElement)
      .map((cell) => exactOf(cell).replace(/\s*[\n\t]\s*/g, ' '))
      .join('\t');
  const text = linesOf(node, (child) => shownOf(child, isPreformatted || node.name === 'pre'));
  return /^(?:pre|h\d)$/.test(node.name) ? `\n${text}\n` : text;
}

/** The page as it would be pasted: no formula is rewritten, and tabs part the cells of a table. */
export async function htmlAsShown(html: string): Promise<string> {
  const { parseDocument } = await import('htmlparser2');
  return parseDocument(html)
    .children.map((node) => shownOf(node, false))
    .join('\n');
}

export async function htmlPieces(html: string, mend: Mend = (lines) => [...lines]): Promise<Piece[]> {
  const { parseDocument } = await import('htmlparser2');
  const { children } = parseDocument(html);
  const english = find(children, (element) => has(element, 'lang-en'));
  const statement = english ?? find(children, (element) => STATEMENT.some((name) => has(element, name)));
  const pieces: Piece[] = [];
  let isAside = statement !== undefined;
  let running = '';
  const add = (piece: Piece): void => void pieces.push(isAside ? { kind: 'aside', text: piece.text } : piece);
  const endParagraph = (): void => {
    paragraphsOf(mend(running.split('\n'))).forEach(add);
    running = '';
  };
  const holdsBlocks = (element: Element): boolean =>
    texOf(element) === undefined &&
    find([element], ({ name }) => BLOCK.test(name) || /^(?:pre|h\d)$/.test(name)) !== undefined;

  function visit(node: Node): void {
    if (isElement(node) && (isUnseen(node) || (english && has(node, 'lang-ja')))) return;
    if (!isElement(node) || !holdsBlocks(node)) {
      running += textOf(node, false);
      return;
    }
    endParagraph();
    const wasAside = isAside;
    const quote = quotedData(node);
    if (node === statement) isAside = false;
    else if (node.parent === statement && has(node, 'header')) isAside = true;
    if (/^h\d$/.test(node.name))
      add({ kind: 'heading', text: plainText(textOf(node, false)), level: Number(node.name[1]) });
    else if (node.name === 'pre')
      add({ kind: 'verbatim', text: plainLines(preformatted(textOf(node, true))), exact: preformatted(exactOf(node)) });
    else if (quote)
      add({ kind: 'verbatim', text: plainLines(tidied(textOf(quote, true))), exact: tidied(exactOf(quote)) });
    // A table with headings inside lays out a page.
    else if (node.name === 'tr' && !find(node.children, ({ name }) => /^(?:h\d|table)$/.test(name))) add(rowOf(node));
    else node.children.forEach(visit);
    endParagraph();
    isAside = wasAside;
  }
  children.forEach(visit);
  endParagraph();
  return pieces;
}
