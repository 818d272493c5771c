// Names the fields of a format as a program does, where what the program reads lines up with the format.

import { compileNotation } from '../../format/notation/compile.js';
import { printNotation } from '../../format/notation/print.js';
import type { Item, Length } from '../../format/notation/syntax.js';
import { unlessRefused } from '../facts/facts.js';
import { readsInBraces } from './reads/braces.js';
import { readsInPython } from './reads/python.js';
import type { Read } from './reads/read.js';

const READERS: Readonly<Record<string, (source: string) => Read[]>> = {
  c: readsInBraces,
  cpp: readsInBraces,
  java: readsInBraces,
  python: readsInPython,
  pypy: readsInPython,
};

/** The notation's own words, and names that say less than any that a guess gives. */
const UNUSABLE =
  /^(i|j|sorted|descending|distinct|once|perm|tree|graph|sum|min|max|len|count|blank|in|not|from|or|and|until|te?mp\d*|input|line|_.*|.{17,})$/;
const ON_EDGES = ['u', 'v', 'w'];

/** What a program reads its input into, in order. `language` is a `Language`'s id. Empty for one that is not followed. */
export const namesRead = (source: string, language: string): Read[] => READERS[language]?.(source) ?? [];

/** `unsure` keeps the names so far. `differs` shows that the program or the format was misread, so no name is kept. */
type Fit = 'fits' | 'unsure' | 'differs';

/** An item that stands for tokens of the input. The name is absent where the item is no field. */
type Shape =
  | { readonly kind: 'token'; readonly name?: string; readonly isWord?: boolean }
  | {
      readonly kind: 'list';
      readonly name?: string;
      readonly length?: Length;
      readonly body: readonly Shape[];
      readonly isWord?: boolean;
    }
  | { readonly kind: 'line end' | 'unknown' };

function shapesOf(item: Item): Shape[] {
  switch (item.kind) {
    case 'field': {
      const { name, rows, length, domain } = item;
      const isWord = domain.kind === 'letters';
      const row: Shape = length
        ? { kind: 'list', name, length, isWord, body: [{ kind: 'token', name }] }
        : { kind: 'token', name };
      return [rows ? { kind: 'list', length: rows, body: [row, { kind: 'line end' }] } : row];
    }
    case 'graph':
      return [
        {
          kind: 'list',
          length: item.edges,
          body: [
            ...Array(2 + Number(!!item.weight) + (item.fields?.length ?? 0)).fill({ kind: 'token' }),
            { kind: 'line end' },
          ],
        },
      ];
    case 'repeat':
      return [{ kind: 'list', length: item.length, body: item.body.flatMap(shapesOf) }];
    case 'literal':
      return [{ kind: 'token' }];
    case 'choice':
      return [{ kind: 'unknown' }];
    case 'line end':
      return [{ kind: 'line end' }];
    default:
      return [];
  }
}

class LineUp {
  /** By the field's present name. */
  readonly names = new Map<string, string>();
  /** The names of the lone values that the program has read so far. */
  private readonly lone = new Map<string, string | undefined>();

  /** `listName` is that of the field whose items these are. */
  sequence(shapes: readonly Shape[], reads: readonly Read[], listName?: string): Fit {
    let next = 0;
    for (let at = 0; at < shapes.length; at++) {
      const shape = shapes[at];
      if (shape.kind === 'line end') continue;
      const read = reads.at(next++);
      if (!read) return 'differs';
      if (read.kind === 'unknown' || shape.kind === 'unknown') return 'unsure';
      if (read.kind === 'list' && shape.kind === 'token') {
        while (at + 1 < shapes.length && shapes[at + 1].kind !== 'line end') at++;
        continue;
      }
      const fit = this.step(shape, read, listName);
      if (fit !== 'fits') return fit;
    }
    return next === reads.length ? 'fits' : reads[next].kind === 'unknown' ? 'unsure' : 'differs';
  }

  private step(shape: Shape, read: Read, listName: string | undefined): Fit {
    if (shape.kind === 'token' && read.kind === 'value') {
      if (read.name && !read.isItem) this.lone.set(read.name, shape.name);
      // A list is not named after the variable that holds each item in turn.
      if (listName === undefined || read.isItem) this.name(shape.name, read.name);
      return 'fits';
    }
    if (shape.kind !== 'list' || read.kind === 'unknown') return 'differs';
    if (read.kind === 'loop')
      return this.contradicts(shape.length, read.bounds) ? 'differs' : this.sequence(shape.body, read.body, shape.name);
    if (read.kind === 'value' && !shape.isWord) return 'differs';
    this.name(shape.name, read.name);
    return 'fits';
  }

  /** Whether a loop is bounded by values that were read, and by none that the list's length names. */
  private contradicts(length: Length | undefined, bounds: readonly string[]): boolean {
    const fields = bounds.flatMap((bound) => this.lone.get(bound) ?? []);
    if (!length || !('kind' in length) || fields.length === 0) return false;
    const named = fieldNamesIn(length);
    return !fields.some((field) => named.includes(field));
  }

  private name(field: string | undefined, name: string | undefined): void {
    if (field && name && !UNUSABLE.test(name)) this.names.set(field, name);
  }
}

type Node = { readonly kind?: string; readonly name?: string; readonly text?: string };

const namesField = ({ kind }: Node): boolean => kind === 'field' || kind === 'name' || kind === 'item';

const nodesOf = (tree: unknown): Node[] =>
  typeof tree === 'object' && tree ? [tree, ...Object.values(tree).flatMap(nodesOf)] : [];

const fieldNamesIn = (tree: unknown): string[] =>
  nodesOf(tree).flatMap((node) => (namesField(node) && node.name) || []);

export function withNames<T>(tree: T, names: ReadonlyMap<string, string>): T {
  if (Array.isArray(tree)) return tree.map((each) => withNames(each, names)) as T;
  if (typeof tree !== 'object' || !tree) return tree;
  const node: Node = Object.fromEntries(Object.entries(tree).map(([key, value]) => [key, withNames(value, names)]));
  const name = namesField(node) && node.name && names.get(node.name);
  // A condition keeps its text for messages.
  const text = node.text?.replace(
    /"[^"]*"|(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*/gu,
    (word) => names.get(word) ?? word,
  );
  return { ...node, ...(name && { name }), ...(text && { text }) } as T;
}

/** A name goes to one field only, and to none while another field keeps it. */
function withoutClashes(wanted: ReadonlyMap<string, string>, items: readonly Item[]): Map<string, string> {
  const nodes = nodesOf(items);
  const fields = nodes.flatMap(({ kind, name }) => (kind === 'field' && name) || []);
  const reserved = nodes.some(({ kind }) => kind === 'graph') ? ON_EDGES : [];
  const names = new Map<string, string>();
  for (const [field, name] of wanted) {
    const isOnlyOne = fields.indexOf(field) === fields.lastIndexOf(field);
    if (isOnlyOne && !reserved.includes(field) && ![...reserved, ...names.values()].includes(name))
      names.set(field, name);
  }
  for (let size = -1; size !== names.size; ) {
    size = names.size;
    for (const [field, name] of names) if (fields.includes(name) && !names.has(name)) names.delete(field);
  }
  return names;
}

const compiles = (items: readonly Item[]): boolean =>
  unlessRefused(() => compileNotation(printNotation(items))) !== undefined;

/** The new name of each field that gets one, by its present name. Empty unless `reads` line up with the format. */
export function namesFor(items: readonly Item[], reads: readonly Read[]): Map<string, string> {
  const lineUp = new LineUp();
  if (lineUp.sequence(items.flatMap(shapesOf), reads) === 'differs' || lineUp.names.size === 0) {
    // Templates loop over tests even where the input holds one.
    return reads.length === 1 && reads[0].kind === 'loop' ? namesFor(items, reads[0].body) : new Map();
  }
  const names = withoutClashes(lineUp.names, items);
  return compiles(withNames(items, names)) ? names : new Map();
}

/** The same format with the program's names, in its fields and in all that refers to them. */
export const renamed = (items: readonly Item[], reads: readonly Read[]): Item[] =>
  withNames([...items], namesFor(items, reads));
