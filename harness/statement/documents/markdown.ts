// Markdown as statements use it: with formulas, marked or not, whose `*`, `_`, `~`, `<` and `\` are no markup.

import type { MarkedExtension } from 'marked';
import { MARKED_FORMULA } from './formulas.js';

const FORMULA = new RegExp(`^(?:${MARKED_FORMULA.source}|\\\\[,;!{}|])`, 's');
const TAG = /^<\/?(?:[abipsu]|[a-z][a-z\d-]+)(?:\s+[\w:-]+=(?:"[^"]*"|'[^']*'|[^\s>]+))*\s*\/?>|^<!--/i;
/** Emphasis that stands apart from the words around. In `2*n*m` and `a_i, b_i` the marks touch them, and in `"*"` the quotes. */
const EMPHASIS = /^(?:\*\*[^\s*]|(\*|__?)[^\s*_](?:[^*_]*[^\s*_])?\1(?![A-Za-z\d({]))/;

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

// A tokenizer that returns false leaves the text to the library's own, and undefined turns that off.
const STATEMENTS: MarkedExtension = {
  breaks: true,
  extensions: [
    {
      name: 'formula',
      level: 'inline',
      start: (source) => /\$|\\[([,;!{}|]/.exec(source)?.index,
      tokenizer(source) {
        const raw = FORMULA.exec(source)?.[0];
        return raw === undefined || raw.includes('`') ? undefined : { type: 'formula', raw };
      },
      renderer: ({ raw }) => escaped(raw).replace(/&amp;(?=\w+;)/g, '&'),
    },
  ],
  tokenizer: {
    emStrong: (source, _masked, before = '') =>
      EMPHASIS.test(source) && !/[A-Za-z\d"']/.test(before) ? false : undefined,
    del: (source) => (source.startsWith('~~') ? false : undefined),
    tag: (source) => (TAG.test(source) ? false : undefined),
    // BaekjoonHub keeps the page's HTML, with its indented lines.
    code: (source) => (/^\s*<\/?[a-z]/.test(source) ? undefined : false),
  },
};

export async function htmlOfMarkdown(markdown: string): Promise<string> {
  const { Marked } = await import('marked');
  return new Marked(STATEMENTS).parse(markdown, { async: false });
}
