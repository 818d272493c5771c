// The outline of an input: its lines and lists, with nothing yet about their values.

import { tokensOf } from '../../model/case.js';
/** How a length follows from earlier numbers. `cost` is how seldom statements use it. */
export interface SizeRule {
  readonly cost: number;
  value(a: number, b: number): number;
  text(a: string, b: string): string;
}

/** `of` are the ids of the numbers that it follows from. */
export type Size = { readonly rule: SizeRule; readonly of: readonly number[] } | 'unstated';

/** One token, or with a size a list of them. */
export interface Part {
  readonly id: number;
  readonly size?: Size;
  /** It is a whole line, spaces and all. */
  readonly isText?: boolean;
}

export type Line =
  | { readonly kind: 'row'; readonly parts: readonly Part[] }
  /** The first token says which parts follow. */
  | { readonly kind: 'choice'; readonly kinds: ReadonlyMap<string, readonly Part[]> }
  | { readonly kind: 'repeat'; readonly id: number; readonly size: Size; readonly body: readonly Line[] };

/** A place in one sample. */
export interface Cursor {
  readonly lines: readonly (readonly string[])[];
  /** The same lines as they are written. */
  readonly texts: readonly string[];
  at: number;
  /** The latest value of each lone token, by its id. */
  readonly numbers: number[];
}

/** One time that a part stood in a sample. */
export interface Sighting {
  readonly token: string;
  readonly numbers: readonly number[];
  /** Its place in its list or repeat, from 1. */
  readonly place: number;
}

export function cursorOn(text: string): Cursor {
  const texts = text.split('\n').filter((line) => tokensOf(line).length > 0);
  return { lines: texts.map(tokensOf), texts, at: 0, numbers: [] };
}

export const copyOf = (cursor: Cursor): Cursor => ({ ...cursor, numbers: [...cursor.numbers] });

export const sizeAt = ({ rule, of }: Exclude<Size, 'unstated'>, { numbers }: Pick<Sighting, 'numbers'>): number =>
  rule.value(numbers[of[0]], numbers[of[1]]);

/** Reads samples by an outline. */
export class OutlineReader {
  linesRead = 0;
  /** Each part's tokens, in one run for each list or repeat that they stood in. */
  readonly runs = new Map<number, Sighting[][]>();
  /** The lengths that each repeat had. */
  readonly lengths = new Map<number, number[]>();

  constructor(private readonly isRecording: boolean) {}

  /** Moves the cursor on, and says whether the lines fit. */
  read(line: Line, cursor: Cursor, place = 1): boolean {
    this.linesRead++;
    if (line.kind === 'row') return this.row(line.parts, cursor, place, 0);
    if (line.kind === 'choice') {
      const parts = line.kinds.get(cursor.lines[cursor.at]?.[0]);
      return parts !== undefined && this.row(parts, cursor, place, 1);
    }
    const count = line.size === 'unstated' ? undefined : sizeAt(line.size, cursor);
    if (count !== undefined && !(Number.isInteger(count) && count >= 0 && count <= cursor.lines.length - cursor.at))
      return false;
    let done = 0;
    while (count === undefined ? cursor.at < cursor.lines.length : done < count) {
      const from = cursor.at;
      done++;
      if (!line.body.every((inner) => this.read(inner, cursor, done)) || (count === undefined && cursor.at === from))
        return false;
    }
    if (this.isRecording) this.lengths.set(line.id, [...(this.lengths.get(line.id) ?? []), done]);
    return true;
  }

  private row(parts: readonly Part[], cursor: Cursor, place: number, from: number): boolean {
    const [first] = parts;
    // An empty list leaves no line.
    if (first?.size && first.size !== 'unstated' && from === 0 && sizeAt(first.size, cursor) === 0) return true;
    const tokens = cursor.lines[cursor.at++];
    if (!tokens) return false;
    if (first?.isText) {
      if (this.isRecording) this.record(first.id, [cursor.texts[cursor.at - 1]], cursor, place);
      return true;
    }
    let next = from;
    for (const { id, size } of parts) {
      const length = !size ? 1 : size === 'unstated' ? tokens.length - next : sizeAt(size, cursor);
      if (!(Number.isInteger(length) && length >= 0 && next + length <= tokens.length)) return false;
      if (this.isRecording) this.record(id, tokens.slice(next, next + length), cursor, size ? 1 : place);
      if (!size) cursor.numbers[id] = /^-?\d+$/.test(tokens[next]) ? Number(tokens[next]) : Number.NaN;
      next += length;
    }
    return next === tokens.length;
  }

  private record(id: number, tokens: readonly string[], cursor: Cursor, place: number): void {
    const runs = this.runs.get(id) ?? [];
    this.runs.set(id, runs);
    if (place === 1 || runs.length === 0) runs.push([]);
    const numbers = [...cursor.numbers];
    for (const [at, token] of tokens.entries()) runs[runs.length - 1].push({ token, numbers, place: place + at });
  }
}
