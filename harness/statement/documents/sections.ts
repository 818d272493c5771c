// Sorts a document's pieces into the sections and the samples of a statement.

import { plainSpaces } from '../../build/source.js';
import type { Block, Section } from '../statement.js';
import type { Role } from './phrases.js';
import type { Piece } from './piece.js';
import { roleOf, says, withoutButton } from './wording.js';

export interface Parts {
  readonly sections: Record<Section, Block[]>;
  readonly samples: { input: string; output?: string }[];
  /** What stands above and around the statement. */
  readonly banner: string[];
  readonly roles: ReadonlySet<Role>;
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

function chaptersOf(pieces: readonly Piece[]): Chapter[] {
  const chapters: Chapter[] = [{ role: 'story', level: 0, pieces: [] }];
  let isAmongSamples = false;
  for (const whole of pieces) {
    for (const piece of isAmongSamples ? [whole] : splitLeadIn(whole)) {
      const current = chapters[chapters.length - 1];
      const level = piece.kind === 'heading' ? piece.level : UNMARKED;
      let role = piece.kind === 'heading' || piece.kind === 'paragraph' ? roleOf(piece.text) : undefined;
      if (piece.kind === 'paragraph' && says('footer', piece.text)) role = 'dropped';
      if (isAmongSamples && role === 'input') role = 'sampleInput';
      if (isAmongSamples && role === 'output') role = 'sampleOutput';
      // An unknown heading ends a sample. Elsewhere it may be over more limits, so its text stays in the section.
      if (!role && piece.kind === 'heading' && isSample(current.role) && level <= current.level) role = 'notes';
      if (!role) {
        current.pieces.push(piece);
        continue;
      }
      if (isSample(role)) isAmongSamples = true;
      else if (role !== 'notes') isAmongSamples = false;
      // "Subtask 2 (30 points)" tells where one subtask ends and the next begins.
      chapters.push({ role, level, pieces: role === 'subtasks' && /\d/.test(piece.text) ? [piece] : [] });
    }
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

/** Takes the samples that stand in two columns out of `pieces`. */
function takeTables(pieces: Piece[], samples: Parts['samples']): Piece[] {
  let isInTable = false;
  return pieces.filter((piece) => {
    if (piece.kind !== 'row' || piece.exact.length !== 2) {
      isInTable = false;
      return true;
    }
    const [left, right] = piece.text.split(' | ').map(roleOf);
    if ((left === 'sampleInput' && right === 'sampleOutput') || (left === 'input' && right === 'output'))
      isInTable = true;
    else if (isInTable) samples.push({ input: dataOf(piece.exact[0]), output: dataOf(piece.exact[1]) });
    return !isInTable;
  });
}

export function partsOf(pieces: readonly Piece[]): Parts {
  const shown = pieces.filter(({ kind, text }) => kind === 'verbatim' || (kind !== 'aside' && withoutButton(text)));
  const chapters = chaptersOf(shown);
  splitBanner(chapters);
  findInput(chapters);
  const sections: Parts['sections'] = { story: [], input: [], limits: [], subtasks: [], output: [], notes: [] };
  const samples: Parts['samples'] = [];
  const banner = pieces.filter(({ kind }) => kind === 'aside').map(({ text }) => text);
  // The inputs since the last output. With more than one, it is not sure which an output belongs to.
  const waiting: Parts['samples'] = [];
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
        if (data) samples.push(sample);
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
  const roles = new Set(chapters.flatMap(({ role }) => (role === 'banner' ? [] : [role])));
  return { sections, samples: samples.filter(({ input }) => input), banner, roles };
}
