// Finds the outlines that fit every sample, the simplest first. An outline grows line by line. The body of a repeat
// is made up from its first time round, and is then held to all the others.

import { groupBy, present } from '../../base/collections.js';
import { placesFrom } from '../../format/schedule.js';
import type { Cursor, Line, Part, Size, SizeRule } from './outline.js';
import { copyOf, cursorOn, OutlineReader, sizeAt } from './outline.js';

/** What each thing adds to an outline. */
const COSTS = {
  token: 2,
  list: 2,
  repeat: 1,
  /** A repeat seldom opens another. */
  repeatFirst: 5,
  choice: 3,
  /** Kinds of query that never come again may be any lines at all. */
  kindsOnce: 4,
  /** A number that fits a second length, and was seen at one value only. */
  reused: 1,
  /** A list or a repeat that never has two items could as well be a lone one. */
  neverSeveral: 3,
  /** An unusual length that was seen at one value only may well be chance. */
  seenOnce: 3,
  fixed: { list: 11, board: 3, repeat: 4 },
  unstated: 16,
  /** A repeat that goes on to the end, where the input is known to. */
  open: 3,
  text: 12,
};
const MOST = {
  outlines: 24,
  steps: 30_000,
  /** Once an outline is found. */
  moreSteps: 1500,
  /** Of the drafts that have come equally far, only the cheapest are taken further. */
  alike: 40,
  linesRead: 3e6,
  depth: 3,
  bodyLines: 7,
  tokensBeforeList: 3,
  kinds: 6,
  fields: 24,
};
const NARROW = 4;
/** Outlines that cost this much more than the first are not looked for. */
const COST_RANGE = 10;

const OF_ONE: readonly SizeRule[] = [
  { cost: 0, value: (a) => a, text: (a) => a },
  { cost: 2, value: (a) => a - 1, text: (a) => `${a}-1` },
  { cost: 3, value: (a) => 2 * a, text: (a) => `2*${a}` },
  { cost: 4, value: (a) => a + 1, text: (a) => `${a}+1` },
  { cost: 6, value: (a) => 2 * a - 1, text: (a) => `2*${a}-1` },
  { cost: 6, value: (a) => 2 * a + 1, text: (a) => `2*${a}+1` },
  { cost: 6, value: (a) => 3 * a, text: (a) => `3*${a}` },
  { cost: 7, value: (a) => a * a, text: (a) => `${a}*${a}` },
  { cost: 7, value: (a) => (a * (a - 1)) / 2, text: (a) => `${a}*(${a}-1)/2` },
  { cost: 7, value: (a) => 2 ** a, text: (a) => `2^${a}` },
  { cost: 6, value: (a) => 2 ** a - 1, text: (a) => `2^${a}-1` },
  { cost: 6, value: (a) => a - 2, text: (a) => `${a}-2` },
  { cost: 8, value: (a) => 2 ** (a + 1) - 2, text: (a) => `2^(${a}+1)-2` },
];
const OF_TWO: readonly SizeRule[] = [
  { cost: 5, value: (a, b) => a * b, text: (a, b) => `${a}*${b}` },
  { cost: 7, value: (a, b) => a + b, text: (a, b) => `${a}+${b}` },
];

export type StatedSize = Exclude<Size, 'unstated'>;

/** The lengths that could follow from these numbers. */
export const sizesFrom = (ids: readonly number[]): StatedSize[] => [
  ...OF_ONE.flatMap((rule) => ids.map((id) => ({ rule, of: [id] }))),
  ...OF_TWO.flatMap((rule) => ids.flatMap((id, at) => ids.slice(at + 1).map((other) => ({ rule, of: [id, other] })))),
];

const fixedSize = (length: number, cost: number): StatedSize => ({
  rule: { cost, value: () => length, text: () => String(length) },
  of: [],
});

/** An outline that is not finished. */
interface Draft {
  readonly cost: number;
  readonly nextId: number;
  readonly lines: readonly Line[];
  readonly cursors: readonly Cursor[];
  /** The lone tokens that may state a length. */
  readonly ids: readonly number[];
  /** The repeat whose body this is, and the draft that it stands in. */
  readonly open?: { readonly size: Size; readonly id: number; readonly outer: Draft };
}

/** Lines of text fit any input, so they must not end the search for something better. */
const hasText = (line: Line): boolean =>
  line.kind === 'repeat' ? line.body.some(hasText) : line.kind === 'row' && line.parts.some(({ isText }) => isText);

const depthOf = ({ open }: Draft): number => (open ? 1 + depthOf(open.outer) : 0);
const sizesIn = (line: Line): (Size | undefined)[] =>
  line.kind === 'repeat' ? [line.size] : line.kind === 'row' ? line.parts.map(({ size }) => size) : [];
/** Whether some length already follows from this number. */
const isUsed = (id: number, { lines, open }: Draft): boolean =>
  [...lines.flatMap(sizesIn), open?.size].some((size) => typeof size === 'object' && size.of.includes(id)) ||
  (open !== undefined && isUsed(id, open.outer));
const progressOf = (draft: Draft): string =>
  `${depthOf(draft)} ${draft.lines.some(hasText)} ${draft.open && draft.lines.length} ${draft.cursors.map(({ at }) => at)}`;

/** Whether the lines that are left could hold every time round of the body so far. */
function hasRoom({ open, lines }: Draft): boolean {
  if (!open || open.size === 'unstated') return true;
  const { size, outer } = open;
  const rows = lines.filter((line) => line.kind === 'row' && !line.parts[0].size).length;
  return outer.cursors.every((cursor) => rows * sizeAt(size, cursor) <= cursor.lines.length - cursor.at);
}

/** Whether rows of this width would make a square of a fixed size. */
const isBoard = ({ open, cursors }: Draft, width: number): boolean =>
  typeof open?.size === 'object' && open.size.of.length === 0 && width > 2 && sizeAt(open.size, cursors[0]) === width;
const loneParts = (firstId: number, count: number): Part[] => placesFrom(firstId, count).map((id) => ({ id }));
const sameIn = (values: readonly number[]): number | undefined => (new Set(values).size === 1 ? values[0] : undefined);

function costOfSize(size: Size, cursors: readonly Cursor[], draft: Draft): number {
  if (size === 'unstated') return COSTS.unstated;
  const lengths = cursors.map((cursor) => sizeAt(size, cursor));
  const seen = size.of.length === 0 ? lengths.length : new Set(lengths).size;
  return (
    size.rule.cost +
    (lengths.some((length) => length > 1) ? 0 : COSTS.neverSeveral) +
    (size.rule.cost > 0 && seen === 1 ? COSTS.seenOnce : 0) +
    (seen === 1 && size.of.some((id) => isUsed(id, draft)) ? COSTS.reused : 0)
  );
}

class OutlineSearch {
  private readonly reader = new OutlineReader(false);

  private readonly sizes = new Map<string, StatedSize[]>();

  constructor(private readonly isOpenEnded: boolean) {}

  private sizesFrom(ids: readonly number[]): StatedSize[] {
    const sizes = this.sizes.get(String(ids)) ?? sizesFrom(ids);
    this.sizes.set(String(ids), sizes);
    return sizes;
  }

  get isSpent(): boolean {
    return this.reader.linesRead > MOST.linesRead;
  }

  nextDrafts(draft: Draft): Draft[] {
    const isFull = draft.nextId > MOST.fields || (draft.open && draft.lines.length >= MOST.bodyLines);
    return present([...(isFull ? [] : [...this.rows(draft), ...this.repeats(draft)]), this.closed(draft)]).filter(
      hasRoom,
    );
  }

  private withLine(draft: Draft, line: Line, cost: number, nextId: number): Draft | undefined {
    const cursors = draft.cursors.map(copyOf);
    if (!cursors.every((cursor) => this.reader.read(line, cursor))) return undefined;
    const lone = line.kind === 'row' ? line.parts.filter(({ size }) => !size).map(({ id }) => id) : [];
    const counts = lone.filter((id) => cursors.every(({ numbers }) => numbers[id] >= 0));
    return { ...draft, cost, nextId, cursors, lines: [...draft.lines, line], ids: [...draft.ids, ...counts] };
  }

  private *rows(draft: Draft): Iterable<Draft | undefined> {
    const { cursors, nextId, ids } = draft;
    const widths = cursors.map(({ lines, at }) => lines[at]?.length ?? 0);
    const [width, widest] = [sameIn(widths), Math.max(...widths)];
    if (width && width <= MOST.fields)
      yield this.withLine(
        draft,
        { kind: 'row', parts: loneParts(nextId, width) },
        draft.cost + COSTS.token * width,
        nextId + width,
      );
    const tokens = cursors.flatMap(({ lines, at }) => lines[at] ?? []);
    if (tokens.filter((token) => /[^\d.-]/.test(token)).length > tokens.length / 2)
      yield this.withLine(
        draft,
        { kind: 'row', parts: [{ id: nextId, isText: true }] },
        draft.cost + COSTS.text,
        nextId + 1,
      );
    for (let before = 0; before < Math.min(widest, MOST.tokensBeforeList + 1); before++) {
      const lone = loneParts(nextId, before);
      const numbers = [...cursors[0].numbers];
      for (const [at, { id }] of lone.entries()) numbers[id] = Number(cursors[0].lines[cursors[0].at]?.[at]);
      const mayFit = (size: StatedSize): boolean => [widths[0] - before, 0].includes(sizeAt(size, { numbers }));
      const sizes: Size[] = this.sizesFrom([...ids, ...lone.map(({ id }) => id)]).filter(mayFit);
      if (before === 0 && widest > 1)
        sizes.push(width ? fixedSize(width, isBoard(draft, width) ? COSTS.fixed.board : COSTS.fixed.list) : 'unstated');
      if (before === 0 && width && draft.open && draft.lines.length === 0) sizes.push('unstated');
      for (const size of sizes) {
        const next = this.withLine(
          draft,
          { kind: 'row', parts: [...lone, { id: nextId + before, size }] },
          0,
          nextId + before + 1,
        );
        if (!next || (size !== 'unstated' && next.cursors.every((cursor) => sizeAt(size, cursor) === 0))) continue;
        // A few columns are far commoner than a narrow matrix whose width is a count of something else as well.
        const isChance =
          draft.open &&
          size !== 'unstated' &&
          width &&
          width <= NARROW &&
          size.of.some((id) => id < (draft.open?.id ?? 0)) &&
          (before > 0 || size.rule.cost > 0 || size.of.some((id) => isUsed(id, draft)));
        const cost = COSTS.token * before + COSTS.list + costOfSize(size, next.cursors, draft);
        yield { ...next, cost: draft.cost + (isChance ? Math.max(cost, COSTS.token * width + 1) : cost) };
      }
    }
  }

  private *repeats(draft: Draft): Iterable<Draft | undefined> {
    const { cursors, nextId: id } = draft;
    if (depthOf(draft) >= MOST.depth) return;
    const left = cursors.map(({ lines, at }) => lines.length - at);
    const alike = cursors.map(({ lines, at }, rank) => {
      const other = lines.findIndex((line, place) => place > at && line.length !== lines[at].length);
      return other < 0 ? left[rank] : other - at;
    });
    const fixed = [...new Set([sameIn(left), sameIn(alike)])].flatMap((count) =>
      count && count > 1 ? [fixedSize(count, COSTS.fixed.repeat)] : [],
    );
    const mayFit = (size: StatedSize): boolean => sizeAt(size, cursors[0]) <= left[0];
    for (const size of [
      ...this.sizesFrom(draft.ids).filter(mayFit),
      ...fixed,
      ...(draft.open ? [] : ['unstated' as const]),
    ]) {
      const counts = size === 'unstated' ? left : cursors.map((cursor) => sizeAt(size, cursor));
      const entering = cursors.filter((_, rank) => counts[rank] > 0);
      if (entering.length === 0 || !counts.every((count, rank) => count >= 0 && count <= left[rank])) continue;
      const cost =
        draft.cost +
        (draft.open && draft.lines.length === 0 ? COSTS.repeatFirst : 0) +
        COSTS.repeat +
        (size === 'unstated' && this.isOpenEnded ? COSTS.open : costOfSize(size, cursors, draft));
      yield { ...draft, cost, nextId: id + 1, lines: [], cursors: entering, open: { size, id, outer: draft } };
      yield this.choice(
        draft,
        size,
        cost,
        cursors.flatMap(({ lines, at }, rank) => lines.slice(at, at + counts[rank])),
      );
    }
  }

  /** Queries of several kinds. */
  private choice(draft: Draft, size: Size, cost: number, lines: readonly (readonly string[])[]): Draft | undefined {
    if (lines.every(({ length }) => length === lines[0].length) || (size !== 'unstated' && size.of.length === 0))
      return undefined;
    const byKind = groupBy(lines, ([first]) => first);
    const isKind = (token: string): boolean => /^(\d|\D+)$/.test(token);
    if (byKind.size > MOST.kinds || ![...byKind.keys()].every(isKind)) return undefined;
    let nextId = draft.nextId + 1;
    const kinds = new Map<string, Part[]>();
    for (const [token, [{ length }]] of [...byKind].sort(([a], [b]) => (a < b ? -1 : 1))) {
      kinds.set(token, loneParts(nextId, length - 1));
      nextId += length - 1;
    }
    const line: Line = { kind: 'repeat', id: draft.nextId, size, body: [{ kind: 'choice', kinds }] };
    return this.withLine(
      draft,
      line,
      cost + COSTS.choice + nextId - draft.nextId + (lines.length < 1.5 * kinds.size ? COSTS.kindsOnce : 0),
      nextId,
    );
  }

  private closed({ open, lines, cost, nextId }: Draft): Draft | undefined {
    return open && lines.length > 0
      ? this.withLine(open.outer, { kind: 'repeat', id: open.id, size: open.size, body: lines }, cost, nextId)
      : undefined;
  }
}

export function outlinesOf(
  texts: readonly string[],
  isOpenEnded: boolean,
  steps: number = MOST.steps,
): { lines: readonly Line[]; cost: number }[] {
  const search = new OutlineSearch(isOpenEnded);
  const byCost: Draft[][] = [[{ cost: 0, nextId: 0, lines: [], cursors: texts.map(cursorOn), ids: [] }]];
  const found: Draft[] = [];
  const alike = new Map<string, number>();
  let stepsLeft = steps;
  for (
    let cost = 0;
    cost < byCost.length && cost <= (found.find(({ lines }) => !lines.some(hasText))?.cost ?? Infinity) + COST_RANGE;
    cost++
  ) {
    for (const draft of byCost[cost] ?? []) {
      const rank = alike.get(progressOf(draft)) ?? 0;
      alike.set(progressOf(draft), rank + 1);
      if (rank >= MOST.alike) continue;
      if (found.length >= MOST.outlines || --stepsLeft < 0 || search.isSpent) return found;
      if (!draft.open && draft.cursors.every(({ lines, at }) => at === lines.length)) {
        const isSpare = draft.lines.some(hasText) && found.length >= MOST.outlines / 3;
        if (draft.lines.length > 0 && !isSpare) found.push(draft);
        if (draft.lines.length > 0 && !draft.lines.some(hasText)) stepsLeft = Math.min(stepsLeft, MOST.moreSteps);
        continue;
      }
      for (const next of search.nextDrafts(draft)) {
        byCost[next.cost] ??= [];
        byCost[next.cost].push(next);
      }
    }
  }
  return found;
}
