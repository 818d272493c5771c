import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import type { Case, Recipe } from '../model/case.js';
import { type FieldRange, type FieldRanges, widen, wideRange } from '../model/coverage.js';
import { EdgeList, type ListShape } from './edge-lists.js';
import { drawRule, type FieldRole, type FieldRule, FieldStyle, remember, surroundingOf } from './field-style.js';
import { type EdgeOptions, finishEdge } from './graph.js';
import type { Count, Edge, Format } from './io.js';
import { type Outline, outlineOf } from './outline.js';
import { bySalt, fractionOf, POLICIES, type Surrounding } from './policies.js';
import { between, pick, type Stream } from './random.js';
import type { Lane } from './schedule.js';
import { GRAPH_SHAPES, GRID_SHAPES, GRIDS, graphWords, shapedEdges } from './shapes.js';
import { type ChoiceRule, lengthOf, type NumberRule, TOO_LONG } from './source.js';
import { drawStyle, MOST_VALUES, type Style, tameStyle, VALUE_BUDGET } from './style.js';
import { clamp, HIGH_PART, HIGH_UNIT, type Kind, labelOf } from './tape.js';
import { DeadEnd, Writer } from './writer.js';

const ATTEMPTS = 400;
/** Counts aim at the style's budget, but nested lists overshoot it. Past this multiple the case is drawn again. */
const OVERSHOOT = 4;
/** A lone number with a bound up to this may be a size, so a miniature caps it as it does a count. */
const LARGEST_SIZE = 2e7;
/** The chance that a word is cut from an earlier one. */
const CUT_CHANCE = 0.35;
/** How often one item of a list is drawn before the case is given up. */
const RETRIES = 40;
const MOST_DESCRIBED = 6;
/** The names under which a recipe holds the rules for whole graphs and grids. No field can have them. */
export const [GRAPH, GRID] = ['\0graph', '\0grid'];
/** A list's length in all is forecast from its first item if that has this many values, or else from so many items. */
const FORECAST = { values: 16, items: 1024 };
/** The part of its size at which a case that was too large is drawn again. */
const SHRINKING = 0.7;

class TooLarge extends DeadEnd {}

/** What a case is drawn from, whatever its size. */
export interface FormatRecipe extends Recipe {
  readonly style: Style;
  readonly rules: ReadonlyMap<string, FieldRule>;
}

export interface DrawOptions {
  readonly style?: Style;
  /** Whether values may pass the statement's bounds. */
  readonly beyond?: boolean;
  readonly isLate?: boolean;
  /** How many styles are tried before the format is given up. */
  readonly attempts?: number;
}

interface Field {
  readonly name: string;
  readonly values: FieldStyle;
  readonly role: FieldRole;
  range?: FieldRange;
  /** For the description of the shape. */
  words?: string;
  /** The edges that this field, and the one after it, follow in the present list. */
  edges?: EdgeList;
  /** The field that was last asked for after this one. It mostly is again, and then needs no look-up. */
  next?: Field;
}

/** The generator: it wishes for values in one style. */
class Drawer extends Writer {
  private readonly fields = new Map<string, Field>();
  private readonly at: Surrounding;
  private drawn = 0;
  /** The field last asked for, which then needs no look-up. */
  private latest: Field | undefined;
  /** What a shape wants for the next numbers of a field, and for the next letter. */
  private plannedNumber: ((name: string, min: number, max: number) => number | undefined) | undefined;
  private plannedLetter: (() => number | undefined) | undefined;
  private isLetter = false;
  private wideRanges: FieldRanges | undefined;
  private earlierWord = '';
  /** Whether the fields' rules have led to a dead end, so that values are uniform until one item is through. */
  private isScattering = false;
  /** The edge whose first end, or both of whose ends, the line has had. */
  private edge: { list: EdgeList; second?: string } | undefined;
  private counts = 0;
  readonly sizes = { drawn: 0, most: 0 };

  constructor(
    protected override readonly random: Stream,
    private readonly recipe: Omit<FormatRecipe, 'shape'>,
    private readonly outline: Outline,
    private readonly mostValues: number,
    mayGoBeyond = false,
  ) {
    super();
    this.mayGoBeyond = mayGoBeyond;
    this.at = surroundingOf(random, recipe.style);
  }

  draw<T>(format: Format<T>): Case<T> | DeadEnd {
    const written = this.write(format);
    if (written instanceof DeadEnd) return written;
    if (written.text.length > LIMITS.inputBytes) return new TooLarge('a case is longer than an input may be');
    const ranges: FieldRanges = new Map();
    for (const { name, range } of this.fields.values()) if (range) ranges.set(name, range);
    for (const [name, range] of this.wideRanges ?? []) ranges.set(name, range).delete(name + HIGH_PART);
    const { text, value, beyond } = written;
    return {
      text,
      value,
      beyond,
      ranges,
      recipe: this.hasRecipe ? this.recipeUsed() : undefined,
    };
  }

  private get hasRecipe(): boolean {
    const { budget, cap } = this.recipe.style;
    return budget !== VALUE_BUDGET.small || !!cap;
  }

  private recipeUsed(): FormatRecipe {
    const { style } = this.recipe;
    const fields = [...this.fields];
    const words = fields.map(([name, { values, role, words }]) => {
      const { policy, later } = values.rule;
      const policies = [...new Set([policy, later])].map((each) => POLICIES[each].words).join(', then ');
      return words ?? (role === 'count' || role === 'tests' || name.endsWith(HIGH_PART) ? '' : `${name} ${policies}`);
    });
    const shape = [...new Set(words.filter(Boolean).map(labelOf))].slice(0, MOST_DESCRIBED).join('; ');
    return {
      style,
      shape,
      sizes: { ...this.sizes, cap: style.cap },
      rules: new Map(fields.map(([name, { values }]) => [name, values.rule])),
    };
  }

  private field(name: string): Field {
    const { latest } = this;
    if (latest?.name === name) return latest;
    const field = latest?.next?.name === name ? latest.next : (this.fields.get(name) ?? this.addField(name));
    if (latest) latest.next = field;
    this.latest = field;
    return field;
  }

  private addField(name: string): Field {
    const { style, rules } = this.recipe;
    const role = this.outline.roles.get(name) ?? 'item';
    const values = new FieldStyle(rules.get(name) ?? drawRule(this.random, style, role), style, this.at);
    // Every property is set here, so that all fields have one shape.
    const field = { name, role, values, range: undefined, words: undefined, edges: undefined, next: undefined };
    this.fields.set(name, field);
    return field;
  }

  private admitValue(): void {
    if (++this.drawn > this.mostValues) throw new TooLarge(`a case holds over ${this.mostValues} values`);
  }

  protected admitList(length: number): void {
    if (length > this.mostValues) throw new TooLarge(`a list holds over ${this.mostValues} values`);
  }

  private admitGrowth(times: number, values: number, bytes: number): void {
    this.admitList(times * values);
    if (times * bytes > LIMITS.inputBytes) throw new TooLarge('a list is longer than an input may be');
  }

  protected wish(name: string, kind: Kind, min: number, bound: number): number {
    this.admitValue();
    const field = this.field(name);
    const planned = this.plannedNumber?.(name, min, bound);
    if (planned !== undefined) {
      field.words = '';
      return clamp(planned, min, bound);
    }
    if (kind === 'count' || (field.role === 'parameter' && kind === 'int' && bound <= LARGEST_SIZE))
      return this.wishSize(name, field, kind, min, bound);
    if (this.isScattering) return between(this.random, min, bound);
    const onEdge = this.recipe.style.pairs && this.wishOnEdge(name, field, min, bound);
    return onEdge === undefined ? field.values.number(kind, min, bound) : clamp(onEdge, min, bound);
  }

  private wishSize(name: string, field: Field, kind: Kind, min: number, bound: number): number {
    const { sizes } = this;
    const { cap = Infinity, firstShare = 1 } = this.recipe.style;
    const share = sizes.most === 0 && field.role !== 'tests' ? firstShare : 1;
    const max = clamp(Math.ceil(share * Math.min(cap, bound)), min, bound);
    const size =
      kind === 'count'
        ? this.wishCount(name, field, min, max)
        : this.isScattering
          ? between(this.random, min, max)
          : field.values.number(kind, min, max);
    if (field.role === 'tests' && this.recipe.style.tests === 'one') return size;
    sizes.drawn = Math.max(sizes.drawn, size);
    sizes.most = Math.max(sizes.most, Math.min(bound, LARGEST_SIZE));
    return size;
  }

  /** The ends of the next edge, and then its weight, where lines of two vertices follow a shape. */
  private wishOnEdge(name: string, field: Field, min: number, max: number): number | undefined {
    const { edge, at } = this;
    const pair = this.outline.pairs.get(name);
    this.edge = undefined;
    if (edge?.second === name) {
      this.edge = { list: edge.list };
      field.words = '';
      return edge.list.to();
    }
    if (!pair) {
      const weight = edge?.second ? undefined : edge?.list.weight(max - min);
      if (weight !== undefined) field.words = '';
      return weight === undefined ? undefined : min + weight;
    }
    if (field.values.isInSecondPhase) return undefined;
    const shape = this.recipe.style.pairs as ListShape;
    const { salt } = this.field(GRAPH).values.rule;
    this.field(GRAPH).words ??= '';
    if (at.index === 0 || !field.edges) field.edges = new EdgeList(shape, pair, min, max, at.length, salt, this.random);
    if (field.edges.isEmpty) return undefined;
    field.words = `${name} and ${pair.second} as ${shape}`;
    this.edge = { list: field.edges, second: pair.second };
    return field.edges.from();
  }

  private wishCount(name: string, field: Field, min: number, max: number): number {
    const { tests, budget, length } = this.recipe.style;
    const standsAlone = this.at.length === 1 && field.role !== 'tests' && max <= length;
    const room = (standsAlone ? Math.max(budget, length) : budget) - this.drawn;
    this.counts++;
    if (!tests) return field.values.count(min, max, room);
    if (field.role === 'tests') {
      const most = Math.min(max, length, room / 8);
      const count = clamp(Math.floor({ one: 1, few: 3, root: Math.sqrt(most), most }[tests]), min, max);
      field.words = `${name} ${count === max ? 'at its maximum' : tests === 'root' ? 'middling' : `= ${count}`}`;
      return count;
    }
    const sharers = this.at.length - this.at.index;
    return field.values.count(min, max, Math.min(this.outline.summed.has(name) ? max - min : Infinity, room) / sharers);
  }

  protected choose(name: string, options: readonly number[]): number {
    this.admitValue();
    const field = this.field(name);
    const planned = this.isScattering ? pick(this.random, options) : this.plannedLetter?.();
    if (field.words === undefined && this.hasRecipe) {
      const { favours } = this.recipe.style;
      const words = favours ? 'one letter' : (field.values.rule.pattern ?? 'random');
      const repeated = words.replace(/^one letter/, 'all one letter');
      field.words =
        planned === undefined ? `${name} ${this.isLetter ? repeated : repeated.replace('letter', 'option')}` : '';
    }
    return planned !== undefined && options.includes(planned) ? planned : field.values.option(options, this.isLetter);
  }

  protected override wrote(name: string, value: number, min: number, max: number): void {
    remember(this.at, value);
    if (this.sketch) return;
    const field = this.field(name);
    field.range ??= { min, max, lowest: value, highest: value, places: undefined };
    const { range } = field;
    if (value < range.lowest) range.lowest = value;
    if (value > range.highest) range.highest = value;
    if (min < range.min) range.min = min;
    if (max > range.max) range.max = max;
  }

  override repeat<T>(count: Count | number, item: (index: number) => T): T[] {
    const { at } = this;
    const { index: outerIndex, length: outerLength, row: outerRow } = at;
    const length = lengthOf(count);
    this.admitList(length);
    const items = new Array<T>(length > 0 ? Math.ceil(length) : 0);
    at.length = length;
    at.row = outerIndex;
    const { drawn, counts } = this;
    const printed = this.text.length;
    for (let index = 0; index < length; index++) {
      at.index = index;
      items[index] = item(index);
      // Items with counts of their own may share a sum, so that the first says little of the rest.
      if ((index === 0 ? this.drawn - drawn >= FORECAST.values : index === FORECAST.items) && counts === this.counts)
        this.admitGrowth(length / (index + 1), this.drawn - drawn, this.text.length - printed);
    }
    at.index = outerIndex;
    at.length = outerLength;
    at.row = outerRow;
    return items;
  }

  override require(condition: boolean, message: string): void {
    if (!condition) throw message === TOO_LONG ? new TooLarge(message) : new DeadEnd(message);
  }

  override endLine(): void {
    this.edge = undefined;
    super.endLine();
  }

  override decimal(name: string, min: number, max: number, places: number, rule?: NumberRule): number {
    const value = super.decimal(name, min, max, places, rule);
    const { range } = this.field(name);
    if (range) range.places = places;
    return value;
  }

  override bigint(name: string, min: bigint, max: bigint): bigint {
    const wide = this.field(name).values.wide(max);
    if (wide !== undefined) this.plannedNumber = (part) => Number(part === name ? wide % HIGH_UNIT : wide / HIGH_UNIT);
    const value = super.bigint(name, min, max);
    this.wideRanges ??= new Map();
    if (!this.sketch) widen(this.wideRanges, name, wideRange(value, min, max));
    this.plannedNumber = this.field(name).words = undefined;
    this.at.lastWide = value;
    return value;
  }

  override letter(name: string, alphabet: string, rule?: ChoiceRule): string {
    this.isLetter = true;
    const letter = super.letter(name, alphabet, rule);
    this.isLetter = false;
    return letter;
  }

  /** Matching goes wrong only where words have something in common. */
  protected override letters(name: string, length: Count | number, alphabet: string): string {
    const { earlierWord: source, random, at } = this;
    const field = this.field(name);
    const isCut =
      !this.plannedLetter &&
      !this.mendedValues &&
      source !== '' &&
      this.recipe.style.mix !== 'highest' &&
      fractionOf(field.values.rule.salt, 4) < CUT_CHANCE;
    if (isCut) {
      const [start, changed] = [pick(random, [0, 1, random(), random()]), random() < 0.3 ? random() : -1];
      field.words ??= `${name} cut from an earlier word`;
      this.plannedLetter = () =>
        at.index === Math.floor(changed * at.length)
          ? undefined
          : source.charCodeAt((Math.floor(start * Math.max(0, source.length - at.length)) + at.index) % source.length);
    }
    const word = super.letters(name, length, alphabet);
    if (isCut) this.plannedLetter = undefined;
    if (word.length >= source.length || random() < 0.5) this.earlierWord = word;
    return word;
  }

  override cells<T>(name: string, rows: number, columns: number, codes: readonly number[], ask: () => T): T {
    if (this.mendedValues) return ask();
    const field = this.field(GRID);
    const { salt, pattern } = field.values.rule;
    const shape = this.recipe.style.grid ?? (pattern && salt < 0.7 && bySalt(salt, 1, GRID_SHAPES));
    field.words = shape ? `${name} ${shape}` : '';
    let cell = 0;
    const isTurned = fractionOf(salt, 2) < 0.5;
    if (shape)
      this.plannedNumber = this.plannedLetter = () => {
        const [row, column] = [Math.floor(cell / columns), cell++ % columns];
        const { random } = this;
        return codes[
          Number(isTurned ? GRIDS[shape](column, row, rows, random) : GRIDS[shape](row, column, columns, random))
        ];
      };
    const grid = ask();
    this.plannedNumber = this.plannedLetter = undefined;
    return grid;
  }

  override graph(vertices: Count, edges: Count, options: EdgeOptions = {}): Edge[] {
    if (this.mendedValues) return super.graph(vertices, edges, options);
    const field = this.field(GRAPH);
    const { salt, pattern } = field.values.rule;
    const shape = this.recipe.style.graph ?? (pattern && bySalt(salt, 0, GRAPH_SHAPES));
    this.admitList(Math.max(2 * edges.value, shape ? vertices.value / 8 : 0));
    const shaped = shape && shapedEdges(shape, vertices.value, edges.value, options, salt, this.random);
    field.words = shaped ? graphWords(shape, edges.value < vertices.value) : '';
    if (!shaped) return super.graph(vertices, edges, options);
    const { ends, weightOf } = shaped;
    const { first = 1 } = options;
    this.require(!options.connected || edges.value >= vertices.value - 1, 'too few edges to connect the vertices');
    // A shape's edges are distinct, and connect what they can, so nothing needs checking.
    const end = (name: string, place: number): number => {
      const vertex = ends[place] + first - 1;
      this.admitValue();
      this.field(name).words = '';
      this.sketch?.add(name, vertex);
      this.wrote(name, vertex, first, vertices.value + first - 1);
      this.literal(vertex);
      return vertex;
    };
    // The weight is the first number after the ends.
    let weighed = -1;
    if (weightOf)
      this.plannedNumber = (_, min, max) => {
        if (weighed >= this.at.index) return undefined;
        weighed = this.at.index;
        return min + weightOf(weighed, max - min);
      };
    const written = this.repeat(edges, (index) =>
      finishEdge(this, end('u', 2 * index), end('v', 2 * index + 1), index, options),
    );
    this.plannedNumber = undefined;
    return written;
  }

  override retried(ask: () => void, undo: () => void): void {
    const { at, isScattering } = this;
    const { index, length, row } = at;
    const takeBack = this.mark();
    for (let tries = 1; ; tries++) {
      try {
        ask();
        break;
      } catch (error) {
        if (!(error instanceof DeadEnd) || error instanceof TooLarge || tries >= RETRIES) throw error;
      }
      takeBack();
      undo();
      Object.assign(at, { index, length, row });
      this.plannedNumber = this.plannedLetter = undefined;
      this.isScattering = tries > 1;
    }
    this.isScattering = isScattering;
  }

  protected override prefer(condition: (value: number) => boolean): ((value: number) => boolean) | undefined {
    return this.mendedValues ? undefined : condition;
  }

  // Left to itself, a sorted array reaches its upper bound within a few values, and stays there.
  override ascending(name: string, min: number, max: number, left: number): number {
    const stride = Math.ceil((2 * (max - min)) / (left + 2));
    if (this.mendedValues) return this.int(name, min, max);
    return this.int(name, min, this.random() * (left + 1) < 1 ? max : min + stride);
  }
}

const NO_RULES = new Map<string, FieldRule>();

/** A case that would hold too many values, as a grid at both of its bounds may, is drawn with lower sizes. */
function drawFitting<T>(
  format: Format<T>,
  random: Stream,
  { style, rules }: Omit<FormatRecipe, 'shape'>,
  mostValues: number,
  beyond?: boolean,
): Case<T> | DeadEnd {
  for (let { cap } = style; ; ) {
    const drawer = new Drawer(random, { style: { ...style, cap }, rules }, outlineOf(format), mostValues, beyond);
    const drawn = drawer.draw(format);
    const lower = Math.floor(SHRINKING * drawer.sizes.drawn);
    if (!(drawn instanceof TooLarge) || lower < 1 || lower >= (cap ?? Infinity)) return drawn;
    cap = lower;
  }
}

/** Draws one legal case, starting with `style` if given, and tries other styles when one leads nowhere. */
export function draw<T>(
  format: Format<T>,
  random: Stream,
  lane: Lane,
  { style, beyond, isLate, attempts = ATTEMPTS }: DrawOptions = {},
): Case<T> {
  let reason = '';
  for (let attempt = 0; attempt < attempts; attempt++) {
    const laneNow = attempt >= 8 && lane === 'large' ? 'medium' : lane;
    const drawnStyle = (attempt === 0 && style) || drawStyle(random, laneNow, isLate, outlineOf(format).isFewNumbers);
    const styleNow = attempt >= 16 && attempt % 2 ? tameStyle(drawnStyle) : drawnStyle;
    // Some formats have no small case at all, such as a fixed 100 by 100 grid.
    const mostValues = OVERSHOOT * (attempt < 8 ? styleNow.budget : VALUE_BUDGET[attempt < 24 ? 'medium' : 'large']);
    const recipe = { style: styleNow, rules: NO_RULES };
    const drawn =
      attempt === 0 && lane === 'large'
        ? drawFitting(format, random, recipe, Math.max(mostValues, styleNow.length), beyond)
        : new Drawer(random, recipe, outlineOf(format), mostValues, beyond).draw(format);
    if (!(drawn instanceof DeadEnd)) return drawn;
    reason = drawn.reason;
  }
  throw new UserError(`the format cannot be satisfied: ${attempts} tries in a row failed, the last because ${reason}`);
}

/** The case of a recipe, if that is legal and holds no more than `mostValues`. Fields with no rule draw one. */
export function drawRecipe<T>(
  format: Format<T>,
  random: Stream,
  recipe: Omit<FormatRecipe, 'shape'>,
  mostValues: number = MOST_VALUES,
): Case<T> | undefined {
  const drawn = drawFitting(format, random, recipe, mostValues);
  return drawn instanceof DeadEnd ? undefined : drawn;
}
