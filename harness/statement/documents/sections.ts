// Sorts a document's pieces into the sections and the samples of a statement.

import { plainSpaces } from '../../build/source.js';
import type { Role } from '../languages/document.js';
import type { Block, Section } from '../statement.js';
import type { Piece } from './piece.js';
import { roleAfter, roleOf, says, titlesSamples, withoutButton } from './wording.js';

interface Pair {
  readonly input: string;
  output?: string;
}

export interface Parts {
  readonly sections: Record<Section, Block[]>;
  /** A sample keeps its `number` in the document, though others before it could not be read. */
  readonly samples: readonly (Pair & { readonly number: number })[];
  /** What stands above and around the statement. */
  readonly banner: string[];
  /** Of the headings, in their order. */
  readonly roles: readonly Role[];
  readonly otherHeadings: number;
  /** The names in the examples of a function. */
  readonly parameters?: readonly string[];
}

/** A heading and the pieces under it. */
interface Chapter {
  role: Role | 'banner';
  readonly level: number;
  readonly pieces: Piece[];
}

/** The level of a heading that is known only by its words. */
const UNMARKED = 9;
const isSample = (role?: string): boolean => role === 'examples' || role === 'sampleInput' || role === 'sampleOutput';

/** "Input: The first line…" is a heading and a paragraph. */
function splitLeadIn(piece: Piece): Piece[] {
  const [, lead = '', rest = ''] = (piece.kind === 'paragraph' && /^([^:]{2,30}):\s+(.+)$/.exec(piece.text)) || [];
  if (!['input', 'output', 'limits'].includes(roleOf(lead) ?? '') || says('banner', piece.text)) return [piece];
  return [lead, rest].map((text) => ({ kind: 'paragraph', text }));
}

const namedRole = (piece: Piece): Role | undefined => {
  if (piece.kind === 'heading') return piece.role ?? roleOf(piece.text);
  if (piece.kind !== 'paragraph') return undefined;
  return says('footer', piece.text) ? 'dropped' : roleOf(piece.text);
};

function chaptersOf(whole: readonly Piece[]): Chapter[] {
  // A function's examples have "Input: …" and "Output: …" too.
  const examples = whole.findIndex((piece) => isSample(namedRole(piece)));
  const pieces = whole.flatMap((piece, at) => (examples < 0 || at < examples ? splitLeadIn(piece) : [piece]));
  // Where the markup has a heading for the input, a line "Input" above that is part of the story.
  const marked = pieces.findIndex((piece) => piece.kind === 'heading' && namedRole(piece) === 'input');
  const named = pieces.map((piece, at) => {
    const role = namedRole(piece);
    return at < marked && piece.kind !== 'heading' && (role === 'input' || role === 'output') ? undefined : role;
  });
  const output = named.indexOf('output');
  const chapters: Chapter[] = [{ role: 'story', level: 0, pieces: [] }];
  const roles: Role[] = [];
  for (const [at, piece] of pieces.entries()) {
    const current = chapters[chapters.length - 1];
    const level = piece.kind === 'heading' ? piece.level : UNMARKED;
    const name = named[at];
    let role = name && roleAfter(name, roles);
    // Another problem's "Input" has prose under it.
    if (name === 'input' && pieces[at + 1]?.kind === 'paragraph' && says('describesInput', pieces[at + 1].text))
      role = name;
    // Above the section on the output, a line such as "Example" or "Note" is part of the text, and limits may follow it.
    const isInText = level === UNMARKED && at < output && !(name === 'examples' && named[at + 1] === 'input');
    if (isInText && (role === 'examples' || role === 'notes' || role === 'dropped')) role = undefined;
    // An unknown heading ends a sample. Elsewhere it may be over more limits, so its text stays in the section.
    if (!role && piece.kind === 'heading' && isSample(current.role) && level <= current.level) role = 'notes';
    if (!role) {
      current.pieces.push(piece);
      continue;
    }
    roles.push(role);
    // "Subtask 2 (30 points)" tells where one subtask ends and the next begins.
    chapters.push({ role, level, pieces: role === 'subtasks' && /\d/.test(piece.text) ? [piece] : [] });
  }
  return chapters;
}

/** Takes titles, menus and limits off the top: all before the story's heading, or else up to the banner's last line. */
function splitBanner(chapters: Chapter[]): void {
  const body = chapters.findIndex(({ role }) => role === 'input' || role === 'limits');
  const story = chapters.findLastIndex(({ role }, at) => role === 'story' && (body < 0 || at < body));
  for (const chapter of chapters.slice(0, story)) {
    const isStory =
      chapter.role === 'story' && chapter.level > 0 && chapter.pieces.some(({ text }) => text.length > 80);
    if (!isStory && chapter.role !== 'project') chapter.role = 'banner';
  }
  const { pieces } = chapters[story];
  const last = pieces.findLastIndex(({ text }) => says('banner', text));
  const isBelowStory = pieces.slice(0, last).some(({ text }) => text.length > 120);
  const end = isBelowStory ? 0 : last + 1 || Number(pieces[0]?.kind === 'heading');
  chapters.splice(story, 0, { role: 'banner', level: 0, pieces: pieces.splice(0, end) });
}

/** With no heading for the input, its description starts at the paragraph that speaks of the first line. */
function findInput(chapters: Chapter[]): void {
  if (chapters.some(({ role }) => role === 'input')) return;
  const story = chapters.findIndex(({ role }) => role === 'story');
  const { pieces } = chapters[story];
  const start = pieces.findIndex(({ kind, text }) => kind === 'paragraph' && says('opensInput', text));
  if (start >= 0) chapters.splice(story + 1, 0, { role: 'input', level: UNMARKED, pieces: pieces.splice(start) });
}

function dataOf(exact: string): string {
  const text = plainSpaces(exact).replace(/(?<!\s)\s+$/, (end) => /^[ \t]*/.exec(end)?.[0] ?? '');
  return text.trim() ? `${text}\n` : '';
}

const blockOf = ({ kind, text }: Piece): Block =>
  kind === 'verbatim' ? { text: text.replace(/^\n+/, '').trimEnd(), isVerbatim: true } : { text };

/** Moves the samples that stand in two columns from `pieces` to `samples`, and gives the rest. */
function takeTables(pieces: readonly Piece[], samples: Pair[]): Piece[] {
  const rest: Piece[] = [];
  let isInTable = false;
  for (const piece of pieces) {
    const cells = piece.kind === 'row' && piece.exact.length === 2 ? piece.exact : undefined;
    isInTable &&= cells !== undefined;
    if (piece.kind === 'sample') samples.push({ input: dataOf(piece.input), output: dataOf(piece.output) });
    else if (cells && titlesSamples(cells[0].trim(), cells[1].trim())) isInTable = true;
    else if (cells && isInTable) samples.push({ input: dataOf(cells[0]), output: dataOf(cells[1]) });
    else rest.push(piece);
  }
  return rest;
}

export function partsOf(pieces: readonly Piece[]): Parts {
  const shown = pieces.filter(
    ({ kind, text }) => kind === 'verbatim' || kind === 'sample' || (kind !== 'aside' && withoutButton(text)),
  );
  const chapters = chaptersOf(shown);
  splitBanner(chapters);
  findInput(chapters);
  const sections: Parts['sections'] = { story: [], input: [], limits: [], subtasks: [], output: [], notes: [] };
  const samples: Pair[] = [];
  const banner = pieces.filter(({ kind }) => kind === 'aside').map(({ text }) => text);
  // The inputs since the last output. With more than one, it is not sure which an output belongs to.
  const waiting: Pair[] = [];
  for (const { role, pieces } of chapters) {
    if (role === 'banner') banner.push(...pieces.map(({ text }) => text));
    if (role === 'banner' || role === 'dropped' || role === 'project') continue;
    const rest = role === 'story' ? pieces : takeTables(pieces, samples);
    if (role === 'sampleInput' || role === 'sampleOutput') {
      const data = rest[0]?.kind === 'verbatim' ? rest[0] : undefined;
      if (data) rest.shift();
      if (role === 'sampleInput') {
        const sample = { input: dataOf(data?.exact ?? '') };
        waiting.push(sample);
        samples.push(sample);
      } else {
        const [sample, ...others] = waiting.splice(0);
        if (sample && others.length === 0 && data && !data.mayRunOn) sample.output = dataOf(data.exact);
      }
    }
    const section = role === 'interaction' ? 'output' : role in sections ? (role as Section) : 'notes';
    for (const block of rest.map(blockOf)) {
      if (says('banner', block.text)) banner.push(block.text);
      else if (block.text) sections[section].push(block);
    }
  }
  const otherHeadings = shown.filter((piece) => piece.kind === 'heading' && !namedRole(piece)).length;
  const numbered = samples.map((sample, at) => ({ ...sample, number: at + 1 })).filter(({ input }) => input);
  const roles = chapters.flatMap(({ role }) => (role === 'banner' ? [] : [role]));
  return { sections, samples: numbered, banner, roles, otherHeadings };
}
