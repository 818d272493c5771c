// The fields of a function: its lone numbers first, and then its lists in the signature's order.

import { lineOf } from '../../inputs/arguments/lines.js';
import type { Line, Part } from '../../inputs/guess/outline.js';
import type { StatedSize } from '../../inputs/guess/outlines.js';
import type { Parameter } from '../../model/signature.js';
import { printValue, type Value } from '../../model/values.js';
import type { Layout } from '../layout/fit.js';
import type { Mention } from '../layout/sketch.js';
import { type Field, keyOfId } from '../limits/field.js';
import { numberTerm, operation, type Term, type Variable } from '../text/formula.js';
import { isReserved } from '../writing/names.js';
import { type Argument, isText, itemsOf } from './arguments.js';
import { lengthKeyOf, type Quantity, type Sized, type Sizes, widthKeyOf } from './sizes.js';
import { placeKeyOf, type Variables } from './variables.js';

export interface FunctionLayout {
  readonly layout: Layout;
  readonly fields: readonly Field[];
  /** Each string, with the field of its length. */
  readonly lengths: ReadonlyMap<Field, Sized>;
  /** Each stand-in for the length of rows that differ, with the field of the rows. It has no place in the layout. */
  readonly widths: ReadonlyMap<Field, Field>;
}

interface Draft {
  /** What `Variables` knows it by. */
  readonly key: string;
  readonly label: string;
  readonly of?: Argument;
  /** Its values in each example. */
  readonly values: readonly (readonly Value[])[];
  readonly size?: Part['size'];
  /** The length of a word. */
  readonly length?: Sized;
  readonly nouns: readonly string[];
}

/** The translation writes this for a space that must not part tokens. */
const SPACE_IN_TOKEN = '␣';
const TEXT: Parameter = { name: 'text', type: { base: 'string', depth: 0 } };
const WHOLE = /^(?:0|-?[1-9]\d{0,17})$/;
const tokenOf = (value: Value): string =>
  typeof value === 'string' || Array.isArray(value)
    ? lineOf([value].flat().join(''), 'whole', TEXT)
    : printValue(value);

function typeOf({ of, values }: Draft): Field['type'] {
  if (!of) return 'integer';
  const areNumbers =
    of.form === 'records' && of.type.depth === 1 && values.flat().every((each) => WHOLE.test(tokenOf(each)));
  if (of.type.base === 'bool' || (isText(of) && !areNumbers)) return 'word';
  return of.type.base === 'double' ? 'decimal' : 'integer';
}

class Builder {
  readonly lines: Line[] = [];
  readonly fields: Field[] = [];
  readonly lengths = new Map<Field, Sized>();
  readonly widths = new Map<Field, Field>();
  /** The lone numbers of each example, by their ids. */
  private readonly numbers: number[][];
  private readonly labels: Set<string>;
  private nextId = 0;

  constructor(
    given: readonly Argument[],
    private readonly sizes: Sizes,
    private readonly variables: Variables,
    private readonly nounsOf: (name: string) => readonly string[],
  ) {
    this.numbers = given[0].values.map(() => []);
    this.labels = new Set([
      ...given.map(({ name }) => name),
      ...[...sizes.all.values()].map(({ quantity }) => quantity.name),
    ]);
  }

  private variableOf(key: string): Variable {
    return { kind: 'variable', base: this.variables.of(key), indices: [] };
  }

  private termOf({ quantity, offset }: Sized): Term {
    const term = this.variableOf(quantity.name);
    return offset === 0 ? term : operation(term, offset > 0 ? '+' : '-', numberTerm(Math.abs(offset)));
  }

  private sizeOf({ quantity, offset }: Sized): StatedSize {
    const { part } = this.fields.find(({ mention }) => mention.label === quantity.name) as Field;
    const added = offset === 0 ? '' : `${offset > 0 ? '+' : ''}${offset}`;
    return { rule: { cost: 0, value: (a) => a + offset, text: (a) => a + added }, of: [part.id] };
  }

  private fieldOf(draft: Draft, part: Part, row: readonly Part[], repeat?: { id: number; size: StatedSize }): Field {
    const { key, label, of, values, length, nouns } = draft;
    const isList = !!of && (of.form !== 'value' || of.type.base === 'string');
    const type = typeOf(draft);
    const mention: Mention = {
      name: { ...this.variableOf(key), indices: isList ? ['0'] : [] },
      isIndexed: isList,
      label,
      nouns,
      length: length && this.termOf(length),
      kind: type === 'word' && of?.type.base === 'string' && of.form !== 'records' ? 'word' : undefined,
      bits: of?.type.base === 'long' ? 64 : 32,
    };
    const runs = values.map((all, example) =>
      all.map((value, at) => ({
        token: part.isText ? tokenOf(value) : tokenOf(value).replaceAll(' ', SPACE_IN_TOKEN),
        numbers: this.numbers[example],
        place: at + 1,
      })),
    );
    const count = part.size ?? repeat?.size;
    return {
      part,
      key: keyOfId(part.id),
      mention,
      scope: repeat ? [keyOfId(repeat.id)] : [],
      row,
      runs: runs.filter((run) => run.length > 0),
      tokens: runs.flat().map(({ token }) => token),
      isCount:
        [...this.sizes.all].some(([own, { quantity }]) => own.endsWith('.length') && quantity.name === key) && !isList,
      isMany: count !== undefined,
      count: count === 'unstated' ? undefined : count,
      type,
    };
  }

  /** One line, or with `rows` so many. */
  private addLine(drafts: readonly Draft[], rows?: Sized): Field[] {
    const repeat = rows && { id: this.nextId++, size: this.sizeOf(rows) };
    const parts = drafts.map(({ size, of, values }) => ({
      id: this.nextId++,
      size,
      isText:
        drafts.length === 1 && !size && !!of && isText(of) && values.flat().some((each) => tokenOf(each).includes(' ')),
    }));
    const fields = drafts.map((draft, at) => this.fieldOf(draft, parts[at], parts, repeat));
    const row: Line = { kind: 'row', parts };
    this.lines.push(repeat ? { kind: 'repeat', ...repeat, body: [row] } : row);
    this.fields.push(...fields);
    return fields;
  }

  addQuantity({ name, values }: Quantity, parameter: Argument | undefined, nouns: readonly string[]): void {
    values.forEach((value, example) => {
      this.numbers[example][this.nextId] = value ?? 0;
    });
    const shown =
      parameter?.values.map((value) => [value]) ?? values.map((value) => (value === undefined ? [] : [String(value)]));
    this.addLine([{ key: name, label: name, of: parameter, values: shown, nouns }]);
  }

  /** The statement's name for a place of a record, if the notation can use that. */
  private labelOf({ name, places }: Argument, at: number): string {
    const own = places[at].replace(/_\{?[ij]\}?$/, '');
    const stem = places.every((place) => /.[ij]$/.test(place) && !place.includes('_')) ? own.slice(0, -1) : own;
    const label = /^[A-Za-z]\w*$/.test(stem) && !isReserved(stem) && !this.labels.has(stem) ? stem : `${name}_${at}`;
    this.labels.add(label);
    return label;
  }

  private addRows(argument: Argument, draft: Draft, rows: Sized): void {
    const { name, type, values } = argument;
    const width = this.sizes.all.get(widthKeyOf(name));
    const areWords = isText(argument) && type.depth + Number(type.base === 'string') === 2;
    const [field] = this.addLine(
      [
        areWords
          ? { ...draft, values: values.map(itemsOf), length: width }
          : { ...draft, values: values.flatMap(itemsOf).map(itemsOf), size: width ? this.sizeOf(width) : 'unstated' },
      ],
      rows,
    );
    if (width && areWords) this.lengths.set(field, width);
    if (width) return;
    const part = { id: this.nextId++ };
    const standIn = { key: widthKeyOf(name), label: name, values: [], nouns: [] };
    this.widths.set(this.fieldOf(standIn, part, [part]), field);
  }

  addArgument(argument: Argument): void {
    const { name, form, values, places } = argument;
    const draft = {
      key: name,
      label: name,
      of: argument,
      values: values.map((each) => [each]),
      nouns: this.nounsOf(name),
    };
    const length = this.sizes.all.get(lengthKeyOf(name));
    if (!length) this.addLine([draft]);
    else if (form === 'rows') this.addRows(argument, draft, length);
    else if (form === 'records')
      this.addLine(
        places.map((_, at) => ({
          ...draft,
          key: placeKeyOf(name, at),
          label: this.labelOf(argument, at),
          values: values.map((value) => itemsOf(value).map((row) => itemsOf(row)[at])),
        })),
        length,
      );
    else if (isText(argument)) this.lengths.set(this.addLine([{ ...draft, length }])[0], length);
    else this.addLine([{ ...draft, values: values.map(itemsOf), size: this.sizeOf(length) }]);
  }
}

/** `quantities` are the lone numbers, in their order. */
export function layoutOf(
  given: readonly Argument[],
  sizes: Sizes,
  quantities: readonly Quantity[],
  {
    variables,
    nounsOf,
    counting,
  }: { variables: Variables; nounsOf(name: string): readonly string[]; counting: string },
): FunctionLayout {
  const builder = new Builder(given, sizes, variables, nounsOf);
  for (const quantity of quantities) {
    const parameter = given.find(({ name }) => name === quantity.name);
    const list = given.find(({ name }) => sizes.all.get(lengthKeyOf(name))?.quantity === quantity);
    const nouns = parameter ? nounsOf(parameter.name) : list ? [...nounsOf(list.name), counting] : [];
    builder.addQuantity(quantity, parameter, nouns);
  }
  for (const argument of given.filter(({ name }) => !sizes.all.has(`‹${name}›`))) builder.addArgument(argument);
  const { lines, fields, lengths, widths } = builder;
  const layout = {
    lines,
    mentions: new Map(fields.map(({ part, mention }) => [part.id, mention])),
    runs: new Map(fields.map(({ part, runs }) => [part.id, runs])),
    lengths: new Map(),
    missing: [],
  };
  return { layout, fields, lengths, widths };
}
