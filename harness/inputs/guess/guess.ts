// Writes each outline that fits the samples in the notation, with bounds and conditions for its fields.

import { present } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { compileNotation } from '../../format/notation/compile.js';
import { parse } from '../../format/reader.js';
import { tokensOf } from '../../model/case.js';
import { graphTraits } from './graphs.js';
import { decimalDomain, lengthBounds, wholeDomain } from './numbers.js';
import type { Line, Part, Sighting, Size } from './outline.js';
import { cursorOn, OutlineReader, sizeAt } from './outline.js';
import type { StatedSize } from './outlines.js';
import { outlinesOf, sizesFrom } from './outlines.js';
import { vocabularyOf, wordDomain } from './words.js';

const NAMES = { count: 'nmqhg', number: 'kxyzcdefjlopr', list: 'abcdefp', word: 'swrl', tests: 't' };

const WHOLE_TOKEN = /^(0|-?[1-9]\d{0,18})$/;
const DECIMAL_TOKEN = /^-?(0|[1-9]\d{0,8})(\.\d{1,6})?$/;
/** What a field adds to its outline's cost if it is a number here and a word there, and saves if it explains a count. */
const COSTS = { mixed: 6, statedLength: -2 };

const partsOf = (line: Line): readonly Part[] =>
  line.kind === 'row'
    ? line.parts
    : line.kind === 'choice'
      ? [...line.kinds.values()].flat()
      : line.body.flatMap(partsOf);

const sizesOf = (line: Line): Size[] =>
  line.kind === 'repeat' ? [line.size, ...line.body.flatMap(sizesOf)] : present(partsOf(line).map(({ size }) => size));

const countsIn = (lines: readonly Line[]): number[] =>
  lines.flatMap(sizesOf).flatMap((size) => (size === 'unstated' ? [] : size.of));

/** Where a part stands. */
interface Context {
  /** The ids of the numbers that it may name. */
  readonly ids: readonly number[];
  readonly isRepeated: boolean;
  readonly isRow?: boolean;
  readonly neighbour?: number;
}

class Guess {
  extraCost = 0;
  private readonly reader = new OutlineReader(true);
  private readonly names = new Map<number, string>();
  private readonly counts: Set<number>;
  private readonly vocabulary: string[] | undefined;
  private readonly tests = new Set<number>();
  private readonly edgeCounts = new Set<number>();
  private readonly graphs = new Map<
    number,
    { vertices: number; weight?: number; options: string[]; isTree: boolean }
  >();
  /** The size that gives each field of words its length. */
  private readonly wordSizes = new Map<number, StatedSize>();

  constructor(
    private readonly lines: readonly Line[],
    texts: readonly string[],
  ) {
    for (const cursor of texts.map(cursorOn)) for (const line of lines) this.reader.read(line, cursor);
    this.counts = new Set(countsIn(lines));
    this.survey(lines, []);
    this.vocabulary = vocabularyOf(texts.flatMap(tokensOf).filter((token) => !DECIMAL_TOKEN.test(token)));
  }

  get text(): string {
    return this.block(this.lines, { ids: [], isRepeated: false });
  }

  private runsOf(id: number): Sighting[][] {
    return this.reader.runs.get(id) ?? [];
  }

  private seenIn(id: number): string[] {
    return this.runsOf(id)
      .flat()
      .map(({ token }) => token);
  }

  private isWhole(id: number): boolean {
    return !this.wordSizes.has(id) && this.seenIn(id).every((token) => WHOLE_TOKEN.test(token));
  }

  /** Finds the counts of letters, vertices and tests, which must be known before anything is named. */
  private survey(lines: readonly Line[], outer: readonly number[], tests?: number): void {
    const ids = [...outer];
    for (const line of lines) {
      if (line.kind === 'repeat') {
        this.survey(line.body, ids, line.size === 'unstated' ? undefined : line.size.of[0]);
        this.findGraph(
          line,
          ids.filter((id) => id !== tests),
        );
        const holdsCounts = line.body.flatMap(partsOf).some(({ id }) => this.counts.has(id));
        if (holdsCounts && line.size !== 'unstated') this.tests.add(line.size.of[0]);
      }
      for (const { id, size } of line.kind === 'row' ? line.parts : []) {
        if (!size && !this.counts.has(id)) this.findWordSize(id, ids);
        if (!size && this.isWhole(id)) ids.push(id);
      }
    }
  }

  private findWordSize(id: number, ids: readonly number[]): void {
    const all = this.runsOf(id).flat();
    const lengths = all.map(({ token }) => [...token].length);
    const isNumber = this.isWhole(id);
    // A number may have just so many digits by chance.
    const least = isNumber ? (new Set(lengths).size > 1 || all.every(({ token }) => /^[01]+$/.test(token)) ? 3 : 4) : 2;
    if (!lengths.some((length) => length >= least)) return;
    const unused = ids.toSorted((a, b) => Number(this.counts.has(a)) - Number(this.counts.has(b)));
    const size = sizesFrom(unused).find(
      (each) =>
        each.rule.cost <= (isNumber ? 0 : 4) && all.every((sighting, at) => sizeAt(each, sighting) === lengths[at]),
    );
    if (!size) return;
    this.wordSizes.set(id, size);
    if (!this.counts.has(size.of[0])) this.extraCost += COSTS.statedLength;
    this.counts.add(size.of[0]);
  }

  private name(id: number, kind: keyof typeof NAMES): string {
    const taken = [...this.names.values()];
    const name = [...NAMES[kind]].find((letter) => !taken.includes(letter)) ?? NAMES[kind][0] + taken.length;
    this.names.set(id, name);
    return name;
  }

  private sizeText({ rule, of }: StatedSize): string {
    return rule.text(this.names.get(of[0]) ?? '', this.names.get(of[1]) ?? '');
  }

  private wholeDomainOf(id: number, name: string, { ids, isRepeated, neighbour }: Context): string {
    const earlier = ids
      .filter((other) => !this.tests.has(other) && !this.edgeCounts.has(id))
      .map((other) => ({
        id: other,
        name: this.names.get(other) ?? '',

        isNeighbour: other === neighbour,
      }));
    return wholeDomain({ name, runs: this.runsOf(id), earlier, isCount: this.counts.has(id), isRepeated });
  }

  private part({ id, size }: Part, context: Context): string {
    const runs = this.runsOf(id);
    const tokens = this.seenIn(id);
    const length = size && (size === 'unstated' ? lengthBounds(runs.map((run) => run.length)) : this.sizeText(size));
    const isDecimal = !this.wordSizes.has(id) && tokens.every((token) => DECIMAL_TOKEN.test(token));
    if (this.isWhole(id) || isDecimal) {
      const name = this.name(
        id,
        size ? 'list' : this.tests.has(id) ? 'tests' : this.counts.has(id) ? 'count' : 'number',
      );
      const domain = this.isWhole(id)
        ? this.wholeDomainOf(id, name, size ? { ids: context.ids, isRepeated: true } : context)
        : decimalDomain(tokens);
      return `${name}${length ? `[${length}]` : ''}:${domain}`;
    }
    if (tokens.some((token) => /^-?\d+$/.test(token)) && tokens.some((token) => /^\D+$/.test(token)))
      this.extraCost += COSTS.mixed;
    const wordSize = this.wordSizes.get(id);
    const word =
      this.name(id, 'word') +
      wordDomain({
        runs,
        statedLength: wordSize && this.sizeText(wordSize),
        vocabulary: this.vocabulary,
        isRow: !size && context.isRow === true,
      });
    return length ? `${length}*[${word}]` : word;
  }

  /** Adds the row's numbers to `ids`. */
  private row(parts: readonly Part[], context: Context, ids: number[]): string {
    const texts = parts.map((part, at) => {
      const text = this.part(part, { ...context, ids, neighbour: parts[at - 1]?.id });
      if (!part.size && this.isWhole(part.id)) ids.push(part.id);
      return text;
    });
    return texts.join(' ');
  }

  /** The repeat as a graph, if its rows are edges between the vertices that one of `ids` counts. */
  private findGraph({ id: repeat, size, body }: Line & { kind: 'repeat' }, ids: readonly number[]): void {
    const parts = body.length === 1 && body[0].kind === 'row' ? body[0].parts : [];
    if (
      size === 'unstated' ||
      size.of.length !== 1 ||
      parts.length < 2 ||
      parts.length > 3 ||
      !parts.every((part) => !part.size && this.isWhole(part.id))
    )
      return;
    const [from, to, weight] = parts.map(({ id }) => id);
    for (const vertices of ids) {
      const lists = this.runsOf(to).map((run) => ({
        vertices: run[0].numbers[vertices],
        edges: run.map(({ token, numbers }) => [numbers[from], Number(token)] as const),
      }));
      const traits = graphTraits(lists);
      const countsEdges = vertices === size.of[0];
      if (!traits || (countsEdges && !traits.isTree && size.rule.cost > 0)) continue;
      // Ranges `l r` have their ends in order, which the edges of a graph need not keep.
      if (!traits.options.includes('connected') && lists.every(({ edges }) => edges.every(([u, v]) => u < v))) continue;
      this.graphs.set(repeat, { vertices, weight, options: traits.options, isTree: countsEdges && traits.isTree });
      this.counts.add(vertices);
      if (!countsEdges) this.edgeCounts.add(size.of[0]);
      return;
    }
  }

  private graph({ id, size }: Line & { kind: 'repeat' }): string | undefined {
    const graph = this.graphs.get(id);
    if (!graph || size === 'unstated') return undefined;
    const vertices = this.names.get(graph.vertices);
    const weights =
      graph.weight === undefined
        ? []
        : [`w:${this.wholeDomainOf(graph.weight, 'w', { ids: [], isRepeated: false }).split(' ')[0]}`];
    return graph.isTree
      ? `tree(${[vertices, ...weights].join(', ')})`
      : `graph(${[vertices, this.sizeText(size), ...graph.options, ...weights].join(', ')})`;
  }

  private repeat(line: Line & { kind: 'repeat' }, context: Context): string {
    const { id, size, body } = line;
    const count = size === 'unstated' ? lengthBounds(this.reader.lengths.get(id) ?? [1]) : this.sizeText(size);
    const isRow = body.length === 1 && body.flatMap(partsOf).length === 1;
    const isTests = size !== 'unstated' && this.tests.has(size.of[0]);
    return `${size === 'unstated' || /^\w+$/.test(count) ? count : `(${count})`}*(${this.block(body, { ids: context.ids, isRepeated: !isTests, isRow })})`;
  }

  private block(lines: readonly Line[], context: Context): string {
    const ids = [...context.ids];
    const texts = lines.map((line) => {
      if (line.kind === 'row') return this.row(line.parts, context, ids);
      if (line.kind === 'repeat') return this.graph(line) ?? this.repeat(line, { ...context, ids });
      const kinds = [...line.kinds].map(([token, parts]) =>
        `${/^\w+$/.test(token) ? token : JSON.stringify(token)} ${this.row(parts, context, [...ids])}`.trim(),
      );
      return kinds.join(' | ');
    });
    return texts.join('; ');
  }
}

export function readsAll(notation: string, texts: readonly string[]): boolean {
  try {
    const format = compileNotation(notation);
    for (const text of texts) parse(format, text, false);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/** Notations that read every one of these inputs, the likeliest first. */
export function guessNotations(texts: readonly string[]): string[] {
  const guesses = outlinesOf(texts).map(({ lines, cost }) => {
    const guess = new Guess(lines, texts);
    return { text: guess.text, cost: cost + guess.extraCost };
  });
  return [...new Set(guesses.sort((a, b) => a.cost - b.cost).map(({ text }) => text))].filter((text) =>
    readsAll(text, texts),
  );
}
