// Writes an outline in the notation as a *frame*: with wide bounds for its fields, and no rule yet.

import { present } from '../../base/collections.js';
import { tokensOf } from '../../model/case.js';
import { graphTraits } from './graphs.js';
import { decimalDomain, lengthBounds, wholeBounds } from './numbers.js';
import type { Line, Part, Sighting, Size } from './outline.js';
import { cursorOn, OutlineReader, sizeAt } from './outline.js';
import type { StatedSize } from './outlines.js';
import { sizesFrom } from './outlines.js';
import { isProse, textDomain, vocabularyOf, wordDomain } from './words.js';

const NAMES = { count: 'nmqhg', number: 'kxyzcdefjlopr', list: 'abcdefp', word: 'srl', grid: 'gb', tests: 't' };

const WHOLE_TOKEN = /^(0|-?[1-9]\d*)$/;
const DECIMAL_TOKEN = /^-?(0|[1-9]\d{0,8})(\.\d{1,6})?$/;
/** What a field adds to its outline's cost, once all its values are known. A `mixed` one is a number here and a word there. */
const COSTS = { mixed: 6, statedLength: -2, prose: -7, notProse: 12 };

/** Nobody writes the number 10110 by chance. */
const areBits = (tokens: readonly string[]): boolean =>
  tokens.every((token) => /^[01]+$/.test(token)) &&
  tokens.some((token) => /^1\d{2,}1/.test(token) || /^1\d*01\d/.test(token));

export const literalOf = (token: string): string => (/^\d+$/.test(token) ? token : JSON.stringify(token));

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

export class Frame {
  extraCost = 0;
  private readonly reader = new OutlineReader(true);
  private readonly names = new Map<number, string>();
  private readonly counts: Set<number>;
  private readonly vocabulary: string[] | undefined;
  private readonly tests = new Set<number>();
  private readonly graphs = new Map<
    number,
    { vertices: number; weight?: number; isDirected: boolean; isTree: boolean }
  >();
  /** The size that gives each field of words its length. */
  private readonly wordSizes = new Map<number, StatedSize>();

  constructor(
    private readonly lines: readonly Line[],
    texts: readonly string[],
    /** Whether rows that could be edges are taken for a graph. */
    private readonly findsGraphs: boolean,
  ) {
    for (const cursor of texts.map(cursorOn)) for (const line of lines) this.reader.read(line, cursor);
    this.counts = new Set(countsIn(lines));
    this.survey(lines, []);
    this.vocabulary = vocabularyOf(texts.flatMap(tokensOf).filter((token) => !DECIMAL_TOKEN.test(token)));
  }

  get text(): string {
    return this.block(this.lines, false);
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
    return this.isNumeric(id, WHOLE_TOKEN);
  }

  private isNumeric(id: number, pattern: RegExp): boolean {
    const tokens = this.seenIn(id);
    return !this.wordSizes.has(id) && tokens.every((token) => pattern.test(token)) && !areBits(tokens);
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
      for (const { id, size, isText } of line.kind === 'row' ? line.parts : []) {
        if (!size && !isText && !this.counts.has(id)) this.findWordSize(id, ids);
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

  /** `rows` is the number of lines, if it is alone on each and so may be a grid. */
  private part({ id, size, isText }: Part, isRepeated: boolean, rows = ''): string {
    const runs = this.runsOf(id);
    const tokens = this.seenIn(id);
    if (isText) {
      this.extraCost += isProse(tokens) ? COSTS.prose : COSTS.notProse;
      return this.name(id, 'word') + textDomain(tokens);
    }
    const length = size && (size === 'unstated' ? lengthBounds(runs.map((run) => run.length)) : this.sizeText(size));
    if (this.isWhole(id) || this.isNumeric(id, DECIMAL_TOKEN)) {
      const role = this.counts.has(id) ? 'count' : size || isRepeated ? 'item' : 'lone';
      const name = this.name(id, size ? 'list' : this.tests.has(id) ? 'tests' : role === 'count' ? role : 'number');
      return `${name}${rows}${length ? `[${length}]` : ''}:${this.isWhole(id) ? wholeBounds(tokens, role) : decimalDomain(tokens)}`;
    }
    if (tokens.some((token) => /^-?\d+$/.test(token)) && tokens.some((token) => /^\D+$/.test(token)))
      this.extraCost += COSTS.mixed;
    const wordSize = this.wordSizes.get(id);
    const domain = wordDomain({ runs, statedLength: wordSize && this.sizeText(wordSize), vocabulary: this.vocabulary });
    const word = this.name(id, rows ? 'grid' : 'word') + rows + domain;
    return length ? `${length}*[${word}]` : word;
  }

  private row(parts: readonly Part[], isRepeated: boolean): string {
    return parts.map((part) => this.part(part, isRepeated)).join(' ');
  }

  /** The repeat as a graph, if its rows are edges between the vertices that one of `ids` counts. */
  private findGraph({ id: repeat, size, body }: Line & { kind: 'repeat' }, ids: readonly number[]): void {
    const parts = body.length === 1 && body[0].kind === 'row' ? body[0].parts : [];
    if (
      !this.findsGraphs ||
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
      if (!traits.isConnected && lists.every(({ edges }) => edges.every(([u, v]) => u < v))) continue;
      this.graphs.set(repeat, {
        vertices,
        weight,
        isDirected: traits.isDirected,
        isTree: countsEdges && traits.isTree,
      });
      this.counts.add(vertices);
      return;
    }
  }

  private graph({ id, size }: Line & { kind: 'repeat' }): string | undefined {
    const graph = this.graphs.get(id);
    if (!graph || size === 'unstated') return undefined;
    const vertices = this.names.get(graph.vertices);
    const weights = graph.weight === undefined ? [] : [`w:${wholeBounds(this.seenIn(graph.weight), 'item')}`];
    return graph.isTree
      ? `tree(${[vertices, ...weights].join(', ')})`
      : `graph(${[vertices, this.sizeText(size), 'multi', ...(graph.isDirected ? ['directed'] : []), ...weights].join(', ')})`;
  }

  private isGridRow({ id, size }: Part): boolean {
    return size ? size !== 'unstated' && this.isWhole(id) : this.wordSizes.has(id);
  }

  private repeat({ id, size, body }: Line & { kind: 'repeat' }): string {
    if (size === 'unstated') return `${lengthBounds(this.reader.lengths.get(id) ?? [1])}*(${this.block(body, true)})`;
    const count = this.sizeText(size);
    const [only, ...others] = body.flatMap(partsOf);
    if (body[0].kind === 'row' && others.length === 0 && this.isGridRow(only))
      return this.part(only, true, `[${count}]`);
    return `${/^\w+$/.test(count) ? count : `(${count})`}*(${this.block(body, !this.tests.has(size.of[0]))})`;
  }

  private block(lines: readonly Line[], isRepeated: boolean): string {
    const texts = lines.map((line) => {
      if (line.kind === 'row') return this.row(line.parts, isRepeated);
      if (line.kind === 'repeat') return this.graph(line) ?? this.repeat(line);
      return [...line.kinds]
        .map(([token, parts]) => `${literalOf(token)} ${this.row(parts, isRepeated)}`.trim())
        .join(' | ');
    });
    return texts.join('; ');
  }
}
