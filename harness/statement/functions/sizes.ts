// The numbers that give the arguments their lengths. `n == a.length == b.length` makes three of them one.

import { lengthNameOf } from '../../inputs/arguments/blocks.js';
import { printValue } from '../../model/values.js';
import type { Language } from '../languages/language.js';
import { says } from '../text/marks.js';
import { type Argument, itemsOf } from './arguments.js';
import type { Passage } from './passages.js';

export interface Quantity {
  readonly name: string;
  /** Of two that are one, the earlier kind is kept. */
  readonly kind: (typeof KINDS)[number];
  /** In each example that shows it. */
  readonly values: readonly (number | undefined)[];
}

export interface Sized {
  readonly quantity: Quantity;
  readonly offset: number;
}

const KINDS = ['parameter', 'named', 'length'] as const;
const OPERAND = '(?:‹\\w+›(?:\\[\\w\\])?\\.length|‹\\w+›|[A-Za-z]\\w*)(?: ?[-+] ?\\d(?!\\d))?';
const EQUALITY = new RegExp(`(?<=^|[≤<(,] ?)${OPERAND}(?: = ${OPERAND})+(?= ?(?:$|[≤<),]|\\.(?!\\w)|[^ -~]))`, 'g');

export const lengthKeyOf = (name: string): string => `‹${name}›.length`;
export const widthKeyOf = (name: string): string => `‹${name}›[i].length`;

export class Sizes {
  /** By how a passage writes it. Rows of different lengths have no entry. */
  readonly all = new Map<string, Sized>();

  constructor(private readonly given: readonly Argument[]) {
    for (const { name, type, form, values, isRectangle } of given) {
      if (form !== 'value')
        this.add(
          lengthKeyOf(name),
          lengthNameOf(name),
          'length',
          values.map((each) => itemsOf(each).length),
        );
      else if (type.base === 'int' || type.base === 'long')
        this.add(
          `‹${name}›`,
          name,
          'parameter',
          values.map((each) => Number(printValue(each))),
        );
      const widths = values.map((each) => itemsOf(each).map((row) => itemsOf(row).length)[0]);
      if (form === 'rows' && isRectangle) this.add(widthKeyOf(name), `${name}_width`, 'length', widths);
    }
  }

  private add(key: string, name: string, kind: Quantity['kind'], values: Quantity['values']): void {
    this.all.set(key, { quantity: { name, kind, values }, offset: 0 });
  }

  private sizedOf(operand: string): Sized | undefined {
    const [, written, added = '0'] = /^(.*?)(?: ?([-+] ?\d))?$/.exec(operand) ?? [];
    const key = written.replace(/\[\w\]/, '[i]');
    if (/^[A-Za-z]\w*$/.test(key) && !/^[ij]$/.test(key) && !this.all.has(key)) this.add(key, key, 'named', []);
    const known = this.all.get(key);
    return known && { ...known, offset: known.offset + Number(added.replace(' ', '')) };
  }

  /** Makes the two one, unless an example or their kinds speak against that. */
  join(left: string, right: string): boolean {
    const [a, b] = [this.sizedOf(left), this.sizedOf(right)];
    if (!a || !b) return false;
    if (a.quantity === b.quantity) return a.offset === b.offset;
    const [kept, gone] = [a, b].sort((x, y) => KINDS.indexOf(x.quantity.kind) - KINDS.indexOf(y.quantity.kind));
    const shift = kept.offset - gone.offset;
    const shown = gone.quantity.values.map((value) => (value === undefined ? value : value - shift));
    const values = kept.quantity.values.length > 0 ? kept.quantity.values : shown;
    if (
      gone.quantity.kind === 'parameter' ||
      shown.some((value, at) => value !== undefined && value !== (values[at] ?? value))
    )
      return false;
    const quantity = { ...kept.quantity, values };
    for (const [key, each] of this.all)
      if (each.quantity === kept.quantity || each.quantity === gone.quantity)
        this.all.set(key, { quantity, offset: each.offset + (each.quantity === gone.quantity ? shift : 0) });
    return true;
  }

  /** The text with one side for each equality that the sizes now hold by themselves. */
  withoutEqualities(text: string): string {
    return text.replace(EQUALITY, (run) => {
      if (!run.includes('.length')) return run;
      const [first, ...others] = run.split(' = ');
      const left = others.filter((other) => !this.join(first, other));
      return left.length === 0 && run === text ? '' : [first, ...left].join(' = ');
    });
  }

  /** "An m x n grid", "two lists of the same length". */
  readWords({ text }: Passage, { functions: { sizes, sameLength, square } }: Language): void {
    const named = this.given.filter(({ name, form }) => form !== 'value' && text.includes(`‹${name}›`));
    const grids = [...named, ...this.given].filter(({ form }) => form === 'rows');
    for (const { groups: { of = '', rows, width } = {} } of sizes.flatMap((each) => [...text.matchAll(each)])) {
      const owners = of ? named.filter(({ name }) => of.includes(`‹${name}›`)) : grids.slice(0, 1);
      for (const { name } of owners)
        if (this.join(lengthKeyOf(name), rows) && width) this.join(widthKeyOf(name), width);
    }
    if (says(text, sameLength)) for (const { name } of named) this.join(lengthKeyOf(named[0].name), lengthKeyOf(name));
    if (says(text, square)) for (const { name } of grids) this.join(lengthKeyOf(name), widthKeyOf(name));
  }

  /** A name that came to stand for no length is no size. */
  dropUnused(): void {
    for (const [key, { quantity }] of this.all)
      if (quantity.kind === 'named' && quantity.values.length === 0) this.all.delete(key);
  }
}
