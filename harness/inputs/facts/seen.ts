// What each field of a notation held in some inputs.

import { formatOfItems } from '../../format/notation/compile.js';
import { printExpression } from '../../format/notation/print.js';
import { type FieldItem, type Item, type Length, partsOf } from '../../format/notation/syntax.js';
import { parse } from '../../format/reader.js';
import { tokensOf } from '../../model/case.js';
import type { Sample } from '../../model/problem.js';

/** The tokens of each field within one pair of brackets, and of those around it. */
export type Around = Record<string, readonly string[] | undefined>;

export interface Sighting {
  readonly token: string;
  /** Its place in its list or repeat, from 1. */
  readonly place: number;
  readonly around: Around;
}

/** One time that a list, a grid, a repeat or a lone field stood in an input. */
export interface Run {
  readonly sightings: Sighting[];
  readonly around: Around;
  /** The cells of a grid. */
  readonly rows?: readonly (readonly string[])[];
}

export interface SeenField {
  readonly name: string;
  readonly item: FieldItem;
  /** A `column` is a lone field in a repeat that holds no counts, and so is not one of tests. */
  readonly shape: 'lone' | 'list' | 'column' | 'grid';
  /** Whether some length follows from it. */
  readonly isCount: boolean;
  /** The fields before it that it may name. */
  readonly earlier: readonly SeenField[];
  /** The brackets that it stands in. */
  readonly block: readonly Item[];
  /** The length of its list, or of the repeat that it stands in. */
  readonly lengthText: string;
  readonly runs: Run[];
  /** Whether each time round has a line of the answer, so that the rows are questions that need not hang together. */
  isAsked: boolean;
}

export const tokensIn = ({ sightings }: Run): string[] => sightings.map(({ token }) => token);
export const numbersIn = ({ sightings }: Run): number[] => sightings.map(({ token }) => Number(token));
export const sightingsOf = ({ runs }: SeenField): Sighting[] => runs.flatMap(({ sightings }) => sightings);
export const loneValue = (around: Around, { name }: SeenField): number => Number(around[name]?.[0]);

export function isWhole(field: SeenField): boolean {
  const { domain } = field.item;
  if (
    domain.kind !== 'numbers' ||
    [domain.min, domain.max].flatMap(partsOf).some((part) => 'places' in part && part.places)
  )
    return false;
  return sightingsOf(field).every(({ token }) => /^-?\d+$/.test(token));
}

const bodiesOf = (item: Item): (readonly Item[])[] =>
  item.kind === 'repeat' ? [item.body] : item.kind === 'choice' ? item.kinds.map(({ body }) => body) : [];

export const allItems = (items: readonly Item[]): Item[] =>
  items.flatMap((item) => [item, ...bodiesOf(item).flatMap(allItems)]);

export const lengthText = (length: Length | undefined): string =>
  length && !('min' in length) ? printExpression(length) : '';

function lengthsOf(item: Item): (Length | undefined)[] {
  if (item.kind === 'field') return [item.rows, item.length];
  return item.kind === 'graph' ? [item.vertices, item.edges] : item.kind === 'repeat' ? [item.length] : [];
}

export const namesIn = (text: string): string[] =>
  text.replace(/"(?:\\.|[^"\\])*"/g, '').match(/(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*(?![\p{L}\p{N}_(])/gu) ?? [];

/** The fields from which some length follows. */
export const countNames = (items: readonly Item[]): Set<string> =>
  new Set(allItems(items).flatMap(lengthsOf).map(lengthText).flatMap(namesIn));

/** `r*(g[c]:…)` is the grid `g[r][c]:…`. */
function asField(item: Item): FieldItem | undefined {
  if (item.kind === 'field') return item;
  if (item.kind !== 'repeat' || item.isInline || item.body.length > 1) return undefined;
  const [row] = item.body;
  const width = row.kind === 'field' && !row.rows ? lengthText(row.length) : '';
  return row.kind === 'field' && width && !namesIn(width).includes('i') ? { ...row, rows: item.length } : undefined;
}

type Values = (name: string) => unknown;

class Survey {
  readonly fields = new Map<string, SeenField>();
  private readonly counts: Set<string>;
  private answerLines = 0;

  constructor(items: readonly Item[]) {
    this.counts = countNames(items);
    this.declare(items, [], undefined);
  }

  private holdsCounts(items: readonly Item[]): boolean {
    return allItems(items).some((item) => item.kind === 'field' && this.counts.has(item.name));
  }

  /** `columnLength` is that of the repeat, if its lone fields are columns. Returns the fields of the brackets. */
  private declare(block: readonly Item[], outer: readonly SeenField[], columnLength: string | undefined): SeenField[] {
    const own: SeenField[] = [];
    for (const each of block) {
      const item = asField(each);
      const earlier = [...outer, ...own];
      if (item) {
        const { name, rows, length, domain } = item;
        const isList = length && domain.kind !== 'letters';
        const shape = rows ? 'grid' : isList ? 'list' : columnLength === undefined ? 'lone' : 'column';
        const field: SeenField = {
          name,
          item,
          shape,
          earlier,
          block,
          isCount: this.counts.has(name),
          lengthText: isList ? lengthText(length) : (columnLength ?? ''),
          runs: [],
          isAsked: shape === 'column',
        };
        if (!this.fields.has(name) && name) this.fields.set(name, field);
        own.push(field);
      } else if (each.kind === 'repeat') {
        const isTests = this.holdsCounts(each.body);
        const inner = this.declare(each.body, earlier, isTests ? undefined : lengthText(each.length));
        if (!isTests) own.push(...inner.filter(({ shape }) => shape === 'column'));
      } else for (const body of bodiesOf(each)) this.declare(body, earlier, columnLength);
    }
    return own;
  }

  read(items: readonly Item[], values: Values, answer: string | undefined): void {
    this.answerLines = answer?.split('\n').filter((line) => tokensOf(line).length > 0).length ?? 0;
    this.block(items, values, Object.create(null), 1, new Map());
  }

  /** `columns` are the runs of the repeat that these brackets belong to. */
  private block(
    items: readonly Item[],
    values: Values,
    around: Around,
    place: number,
    columns: Map<string, Run>,
  ): void {
    for (const item of items) {
      const field = this.fields.get(asField(item)?.name ?? '');
      if (field) this.field(field, values(field.name), around, place, columns);
      else if (item.kind === 'repeat') this.repeat(item.body, values, around);
      else if (item.kind === 'choice') {
        const named = new Map(allItems([item]).flatMap((each) => (each.kind === 'field' ? [[each.name, each]] : [])));
        this.block([...named.values()], values, around, place, columns);
      }
    }
  }

  private field(field: SeenField, value: unknown, around: Around, place: number, columns: Map<string, Run>): void {
    if (value === undefined) return;
    const { name, shape, runs } = field;
    const rows =
      shape === 'grid' && Array.isArray(value)
        ? value.map((row) => (typeof row === 'string' ? [...row] : [row].flat().map(String)))
        : undefined;
    const tokens = (rows ?? [value]).flat().map(String);
    around[name] = tokens;
    const sightings = tokens.map((token, at) => ({ token, around, place: shape === 'column' ? place : at + 1 }));
    const column = columns.get(name);
    if (column) return void column.sightings.push(...sightings);
    const run = { sightings, rows, around: shape === 'column' ? Object.getPrototypeOf(around) : around };
    runs.push(run);
    if (shape === 'column') columns.set(name, run);
  }

  private repeat(body: readonly Item[], values: Values, outer: Around): void {
    const listOf = (name: string): unknown[] => {
      const list = values(name);
      return Array.isArray(list) ? list : [];
    };
    const names = allItems(body).flatMap((item) => (item.kind === 'field' ? [item.name] : []));
    const times = Math.max(0, ...names.map((name) => listOf(name).length));
    const columns = new Map<string, Run>();
    for (let at = 0; at < times; at++)
      this.block(body, (name) => listOf(name)[at], Object.create(outer), at + 1, columns);
    for (const [name, run] of columns) {
      outer[name] = tokensIn(run);
      if (times !== this.answerLines) (this.fields.get(name) as SeenField).isAsked = false;
    }
  }
}

/** Throws `IllegalInput` if the notation does not read a sample. */
export function seenIn(items: readonly Item[], samples: readonly Pick<Sample, 'input' | 'output'>[]): SeenField[] {
  const format = formatOfItems(items);
  const survey = new Survey(items);
  for (const { input, output } of samples) {
    const { value } = parse(format, input, false);
    survey.read(items, (name) => (Object.hasOwn(value, name) ? value[name] : undefined), output);
  }
  return [...survey.fields.values()].filter((field) => sightingsOf(field).length > 0);
}
