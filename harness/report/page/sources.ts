// A program's files, with the line to look at marked.

import { present } from '../../base/collections.js';
import { type Frame, framesIn } from '../../exec/frames.js';
import { withOwnName } from '../../explain/wording.js';
import type { FindingRecord } from '../../model/finding.js';
import type { CandidateRecord } from '../../model/run.js';
import { type Markup, markup } from '../markup.js';
import { SHOWN } from './parts.js';
import { inEnglish, type Voice } from './voice.js';

const MOST_LINES = 600;
const MAIN_LINE = /(?<![\w.-])(?:_?[mM]ain\.\w+|[\w$]+\.java)(?::|", line )(\d+)/;
/** gcc's lines that say how a header came in, warnings, and the lines of source that a message quotes. */
const NOT_AT_FAULT = /^In file included from |^\s+from \S+:\d+|: warning: |^\s*\d* \|/;

export interface Source {
  readonly main: string;
  /** Its own headers and modules, by name. */
  readonly modules: ReadonlyMap<string, string>;
}

/** The line of the author's own files to which the first error goes back. */
export function lineAtFault(compileError: string, modules: readonly string[]): Frame | undefined {
  const lines = compileError.split('\n').filter((line) => !NOT_AT_FAULT.test(line));
  const at = Math.max(
    0,
    lines.findIndex((line) => /(^|: )(fatal )?error\b/.test(line)),
  );
  const framesOf = (some: readonly string[]): Frame[] => framesIn(some.join('\n'), MAIN_LINE, modules);
  // An error inside a library's template is led up to by the line that used the template.
  const uses = lines.slice(0, at).filter((line) => / required from /.test(line));
  return framesOf([lines[at] ?? ''])[0] ?? framesOf(uses)[0] ?? framesOf(lines.slice(at))[0];
}

/** The compiler's message, with the files named as their author knows them. */
export const compilerMessage = ({ compileError = '', candidate }: CandidateRecord): string =>
  withOwnName(compileError, candidate).replace(/(?<![\w/\\.-])beside[/\\](?:_[/\\])*/g, '');

function listing(
  name: string | undefined,
  text: string,
  marked: readonly number[],
  isOpen: boolean,
  say: Voice,
): Markup {
  const lines = text.replace(/\n$/, '').split('\n');
  const first = Math.max(0, Math.min((marked[0] ?? 0) - MOST_LINES / 2, lines.length - MOST_LINES));
  const shown = lines.slice(first, first + MOST_LINES).map((whole, at) => {
    const line = whole.slice(0, SHOWN.columns);
    return markup`<li>${marked.includes(first + at + 1) ? markup`<mark>${line}</mark>` : line}</li>`;
  });
  const which = {
    en: `, with line${marked.length > 1 ? 's' : ''} ${marked.join(', ')} marked`,
    ko: ` (${marked.join(', ')}번째 줄 표시)`,
  };
  return markup`<details${isOpen && markup` open`}><summary>${name ?? say({ en: 'Source', ko: '소스 코드' })}${marked.length > 0 && say(which)}</summary>
<ol class="source" start="${first + 1}">${shown}</ol></details>`;
}

/** The module at fault comes first, and then the main file. */
export function listings(
  source: Source | undefined,
  { lines = [], module }: { lines?: readonly number[]; module?: FindingRecord['module'] },
  say: Voice = inEnglish,
): Markup | undefined {
  const text = module && source?.modules.get(module.name);
  return (
    source &&
    markup`${module && text !== undefined && listing(module.name, text, [module.line], true, say)}${listing(undefined, source.main, lines, lines.length > 0, say)}`
  );
}

export function listingsOfFinding(record: FindingRecord, source: Source | undefined, say?: Voice): Markup | undefined {
  const { location, candidateHash, explanation } = record;
  const located = location?.candidateHash === candidateHash ? location.lines : [];
  const lines = located.length > 0 ? located : present([record.line ?? explanation.cause?.line]);
  return listings(source, { lines, module: record.module ?? explanation.cause?.module }, say);
}

export function listingsOfCompileError(message: string, source: Source | undefined, say?: Voice): Markup | undefined {
  const { module: name, line } = lineAtFault(message, [...(source?.modules.keys() ?? [])]) ?? {};
  return listings(source, name && line ? { module: { name, line } } : { lines: present([line]) }, say);
}
