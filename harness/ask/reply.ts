// Takes the programs out of a model's reply.

import { stripVTControlCharacters } from 'node:util';

const MOST_PROGRAMS = 3;
const OPENING = /^( *)(?:[^`~]*[:.] *)?(`{3,}|~{3,}) *([\w+#-]*)[^`]*$/;
const PYTHON_TAG = /^(|py|python3?|pypy3?)$/i;
const CODE_LINE =
  /^(import \w+(\W|$)|from [\w.]+ import |def \w+\(|class \w+.*:|(for|while|if|with) .*:|try:|assert |[\w.]+\(|[\w, *]+= ?\S)/;
const PROSE_LINE = /^\p{L}+,? \p{L}+ [^=]*[^:]$/u;

interface Fenced {
  readonly tag: string;
  readonly lines: string[];
}

/** A reply that was cut short may leave its last block open. */
function fencedIn(lines: readonly string[]): Fenced[] {
  const blocks: Fenced[] = [];
  let open: { indent: RegExp; fence: string; lines: string[] } | undefined;
  for (const line of lines) {
    if (!open) {
      const [, spaces, fence, tag] = OPENING.exec(line) ?? [];
      if (!fence) continue;
      open = { indent: new RegExp(`^ {0,${spaces.length}}`), fence, lines: [] };
      blocks.push({ tag, lines: open.lines });
    } else if (line.trim().startsWith(open.fence)) open = undefined;
    else open.lines.push(line.replace(open.indent, ''));
  }
  return blocks;
}

/** With no fences, the program runs from the first line of code to the first sentence after the last. */
function bareIn(lines: readonly string[]): string[] {
  const first = lines.findIndex((line) => CODE_LINE.test(line));
  const last = lines.findLastIndex((line) => CODE_LINE.test(line));
  const end = lines.findIndex((line, at) => at > last && PROSE_LINE.test(line));
  return first < 0 ? [] : lines.slice(first, end < 0 ? undefined : end);
}

/** The Python programs of a reply. The last comes first, since a model that corrects itself does so further down. */
export function programsIn(reply: string): string[] {
  const lines = stripVTControlCharacters(reply)
    .replace(/^\uFEFF/, '')
    .replace(/^.*<\/think(ing)?>/s, '')
    .split(/\r\n?|\n/);
  const fenced = fencedIn(lines);
  const blocks =
    fenced.length > 0 ? fenced.filter(({ tag }) => PYTHON_TAG.test(tag)).map((each) => each.lines) : [bareIn(lines)];
  return blocks
    .filter((block) => block.some((line) => CODE_LINE.test(line)))
    .map((block) => `${block.join('\n').trim()}\n`)
    .reverse()
    .slice(0, MOST_PROGRAMS);
}
