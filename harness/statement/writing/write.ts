// Writes a layout and some limits in the notation.

import { parseNotation } from '../../format/notation/parse.js';
import { printExpression, printNotation } from '../../format/notation/print.js';
import type { Item } from '../../format/notation/syntax.js';
import { withRule } from '../../inputs/facts/rules.js';
import { literalOf } from '../../inputs/guess/frame.js';
import { lengthBounds } from '../../inputs/guess/numbers.js';
import type { Line, Part } from '../../inputs/guess/outline.js';
import type { Language } from '../languages/language.js';
import type { Layout } from '../layout/fit.js';
import { type Field, type Limit, sizeText } from '../limits/field.js';
import { boundsText, domainOf, placesOf } from './domains.js';
import { type Graph, graphOf } from './graph.js';
import { namesOf } from './names.js';
import { Ranges } from './ranges.js';

/** A statement's layout, with its fields. */
export interface Laid {
  readonly layout: Layout;
  readonly fields: readonly Field[];
  readonly language: Language;
  readonly isDirected: boolean;
}

export interface Written {
  readonly items: readonly Item[];
  /** Each field that the samples filled in for, with its name in the notation. */
  readonly guessed: ReadonlyMap<Field, string>;
  readonly graph?: Graph;
}

const USUAL_REPEATS = 3;

class Writer {
  readonly guessed = new Set<Field>();
  readonly ranges: Ranges;
  readonly graph: Graph | undefined;

  constructor(
    private readonly laid: Laid,
    private readonly limits: readonly Limit[],
  ) {
    const comparisons = limits.filter((limit) => limit.kind === 'comparison');
    this.ranges = new Ranges(laid.fields, comparisons, (field) => 10 ** -placesOf(field, limits));
    const traits = limits.flatMap((limit) => (limit.kind === 'graph' ? [limit.trait] : []));
    this.graph = graphOf(laid.layout.lines, laid.fields, this.ranges, traits, laid);
  }

  /** `rows` is the number of lines, if it is alone on each and so may be a grid. */
  private part({ id, size }: Part, rows = ''): string {
    const field = this.laid.fields.find(({ part }) => part.id === id) as Field;
    const { text, isGuessed } = domainOf(field, this.laid, this.limits, this.ranges);
    const length =
      size === 'unstated'
        ? boundsText(this.ranges.of(field, true), lengthBounds(field.runs.map((run) => run.length)))
        : size && { text: sizeText(size), isGuessed: false };
    if (isGuessed || length?.isGuessed) this.guessed.add(field);
    const isGrid =
      rows &&
      (length ? size !== 'unstated' && !text.startsWith('[') : /^\[[^.]*\]/.test(text)) &&
      field.type !== 'decimal' &&
      !field.part.isText;
    const inline = length && field.type === 'word' && !text.startsWith(':{');
    const own = inline
      ? `(${length.text})*[${field.key}${text}]`.replace(/^\(([^()]*\.\.[^()]*)\)/, '$1')
      : `${field.key}${isGrid ? `[${rows}]` : ''}${length ? `[${length.text}]` : ''}${text}`;
    return rows && (!isGrid || inline) ? `(${rows})*(${own})` : own;
  }

  private row(parts: readonly Part[]): string {
    return parts.map((part) => this.part(part)).join(' ');
  }

  private repeat({ id, size, body }: Line & { kind: 'repeat' }): string {
    const { graph } = this;
    if (graph?.repeat === id)
      return `${[graph.opening, ...graph.others.map(({ part }) => this.part(part))].join(', ')})`;
    if (size === 'unstated')
      return `${lengthBounds(this.laid.layout.lengths.get(id) ?? [USUAL_REPEATS])}*(${this.block(body)})`;
    const [first, ...others] = body;
    const [only] = first.kind === 'row' && first.parts.length === 1 && others.length === 0 ? first.parts : [];
    const isOfTest = this.laid.layout.mentions.get(size.of[0])?.isTestCount;
    return only && !isOfTest ? this.part(only, sizeText(size)) : `(${sizeText(size)})*(${this.block(body)})`;
  }

  block(lines: readonly Line[]): string {
    const texts = lines.map((line) => {
      if (line.kind === 'row') return this.row(line.parts);
      if (line.kind === 'repeat') return this.repeat(line);
      return [...line.kinds].map(([token, parts]) => `${literalOf(token)} ${this.row(parts)}`.trim()).join(' | ');
    });
    return texts.join('; ');
  }

  /** What the bounds of a graph's ends said beyond that they are vertices. */
  get ofEnds(): string[] {
    const [from, to] = this.graph?.ends ?? [];
    const { min, max } = to ? this.ranges.of(to, false) : {};
    const orders = [min && `${to.key}>=${printExpression(min)}`, max && `${to.key}<=${printExpression(max)}`];
    return orders.flatMap((order) => (order && new RegExp(`${from.key}\\b`).test(order) ? [order] : []));
  }
}

/** Throws `NotationFault` where the notation cannot join the limits. */
export function written(laid: Laid, limits: readonly Limit[]): Written {
  const writer = new Writer(laid, limits);
  const { graph } = writer;
  const { lines, sentinel } = laid.layout;
  const frame = [writer.block(lines), ...(sentinel ? [sentinel.map(literalOf).join(' ')] : [])].join('; ');
  const names = namesOf(laid.fields, graph?.ends ?? []);
  const named = (text: string): string => text.replace(/"(?:\\.|[^"\\])*"|\bf\d+\b/g, (key) => names.get(key) ?? key);
  const rules = [
    ...writer.ranges.conditions,
    ...limits.flatMap((limit) => (limit.kind === 'rule' ? [limit.text] : [])),
    ...writer.ofEnds,
  ].map(named);
  const isSaidByGraph = (rule: string): boolean =>
    !!graph && (/^(u!=v|v!=u)$/.test(rule) || (graph.isTree && rule === 'distinct(u,v)'));
  const all = new Set([...rules.filter((rule) => !isSaidByGraph(rule)), ...(graph?.conditions ?? [])]);
  const items = [...all].reduce<readonly Item[]>(withRule, parseNotation(named(frame)));
  const guessed = new Map([...writer.guessed].map((field) => [field, names.get(field.key) as string]));
  return { items: parseNotation(printNotation(items)), guessed, graph };
}
