// The lines of a PDF's pages, put together from the runs of text that it draws.

import { createRequire } from 'node:module';
import { packagePath } from '../../bundle.js';

/** Text in one font. `y` is its baseline, and grows upward. */
export interface Run {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly size: number;
  readonly font: string;
}

export interface Line {
  readonly runs: Run[];
  /** Of the largest run: the others may be scripts. */
  y: number;
  size: number;
}

/** A browser prints the date and the address within this many points of a page's edge. */
const EDGE = 28;

/** Where TeX's bitmap fonts, which name no characters, keep their quotes, dashes and ligatures. */
const CORK: Readonly<Record<number, string>> = {
  16: '"',
  17: '"',
  21: '–',
  22: '—',
  27: 'ff',
  28: 'fi',
  29: 'fl',
  30: 'ffi',
  31: 'ffl',
  136: '•',
};

/** In TeX's fonts of symbols, "6" is the stroke of ≠ or a slanted ≤. */
function withSymbols(runs: readonly Run[]): Run[] {
  const textFonts = new Set(runs.filter(({ text }) => !/^[6>]$/.test(text)).map(({ font }) => font));
  return runs.flatMap((run, at) => {
    const [before, after] = [runs[at - 1], runs[at + 1]];
    if (run.text === '6' && after?.text.startsWith('=') && Math.abs(after.x - run.x) < 1) return [];
    if (before?.text === '6' && Math.abs(before.x - run.x) < 1) return [{ ...run, text: run.text.replace(/^=/, '≠') }];
    const isBetween =
      before && after && before.x < run.x && run.x < after.x && run.size >= after.size && run.size >= before.size;
    return [isBetween && !textFonts.has(run.font) ? { ...run, text: run.text === '6' ? '≤' : '≥' } : run];
  });
}

function linesOf(runs: readonly Run[]): Line[] {
  const lines: Line[] = [];
  for (const run of runs) {
    const line = lines.at(-1);
    if (!line || Math.abs(run.y - line.y) > 0.7 * Math.max(line.size, run.size))
      lines.push({ runs: [run], y: run.y, size: run.size });
    else {
      line.runs.push(run);
      if (run.size > line.size * 1.1) Object.assign(line, { y: run.y, size: run.size });
    }
  }
  return lines;
}

/** A smaller run above or below the baseline is an exponent or a subscript, unless it has a whole word. */
export function textOf({ runs, y, size }: Line): string {
  const scriptOf = (run?: Run): string =>
    !run || run.size > size * 0.9 || /\p{L}{4}/u.test(run.text) || Math.abs(run.y - y) < size * 0.08
      ? ''
      : run.y > y
        ? '^'
        : '_';
  return runs
    .map((run, at) => {
      const before = runs[at - 1];
      const script = scriptOf(run);
      const space = before && !script && run.x - before.x - before.width > size * 0.17 ? ' ' : '';
      const opening = script && script !== scriptOf(before) ? `${script}{` : '';
      return `${space}${opening}${run.text}${script && script !== scriptOf(runs[at + 1]) ? '}' : ''}`;
    })
    .join('');
}

export async function pagesOf(bytes: Uint8Array, mostPages: number): Promise<Line[][]> {
  // The library is 2 MB, so it is loaded from the package and not bundled.
  const { getDocumentProxy }: typeof import('unpdf') = createRequire(packagePath('package.json'))('unpdf');
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > mostPages) throw new Error(`it has ${pdf.numPages} pages; give only the pages of one problem`);
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const [, bottom, , top] = page.view;
      const { items } = await page.getTextContent();
      const runs = items.flatMap((item) => {
        if (!('str' in item) || !item.str.trim()) return [];
        const text = item.str.replace(/\p{Cc}/gu, (code) => CORK[code.charCodeAt(0)] ?? '');
        const [x, y] = item.transform.slice(4);
        if (y < bottom + EDGE || y > top - EDGE) return [];
        return [{ text, x, y, width: item.width, size: item.height, font: item.fontName }];
      });
      pages.push(linesOf(withSymbols(runs)));
    }
    return pages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}
