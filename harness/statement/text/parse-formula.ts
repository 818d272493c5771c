// Reads the longest formula at a place in a sentence. Nothing marks where a formula ends, so every step can go back.

import type { Comparator, Operator } from '../../format/notation/arithmetic.js';
import { type Chain, numberTerm, operation, type Term, termsIn, type Variable, variablesIn } from './formula.js';

const COMPARATORS: Readonly<Record<string, Comparator>> = {
  '≤': '<=',
  '≥': '>=',
  '<': '<',
  '>': '>',
  '=': '==',
  '≠': '!=',
};
const MOST_DEPTH = 12;

function subscriptsOf(text: string): string[] {
  const plain = text.replace(/[\s{}]/g, '');
  return /^[ijk]{2}$/.test(plain) ? [...plain] : plain.split(',').filter(Boolean);
}

export class FormulaReader {
  private depth = 0;

  constructor(
    private readonly text: string,
    /** The names of more than one letter. Any other such word is prose. */
    private readonly names: ReadonlySet<string>,
    public at = 0,
  ) {}

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text) ?? undefined;
    this.at += found?.[0].length ?? 0;
    return found;
  }

  private attempt<T>(read: () => T | undefined): T | undefined {
    const { at } = this;
    const result = this.depth++ < MOST_DEPTH ? read() : undefined;
    this.depth--;
    if (result === undefined) this.at = at;
    return result;
  }

  private after<T>(pattern: RegExp, read: (sign: string) => T | undefined, closing?: RegExp): T | undefined {
    const { at } = this;
    const sign = this.take(pattern);
    const result = sign && this.attempt(() => read(sign[0].trim()));
    if (result !== undefined && (!closing || this.take(closing))) return result;
    this.at = at;
    return undefined;
  }

  private variable(): Variable | undefined {
    const [, base, digits, subscript] =
      this.take(
        /([A-Za-z]+['′]?(?![A-Za-z])|[A-Za-z]+)(\d*)(?: ?_(\{(?:[^{}]|\{[^{}]*\})*\}|[A-Za-z\d](?=[A-Za-z]_)|[A-Za-z\d]+))?/y,
      ) ?? [];
    if (!base || !(base.replace(/['′]/, '').length === 1 || subscript || this.names.has(base))) return undefined;
    const indices = [...(digits ? [digits] : []), ...subscriptsOf(subscript ?? '')];
    for (let index = this.take(/\[([\w+-]+)\]/y); index; index = this.take(/\[([\w+-]+)\]/y)) indices.push(index[1]);
    return { kind: 'variable', base, indices };
  }

  private operand(): Term | undefined {
    const digits = this.take(/(\d+(?:\.\d+)?)(?:e(\d+))?/y);
    if (digits)
      return digits[2]
        ? operation(numberTerm(digits[1]), '*', operation(numberTerm(10), '^', numberTerm(digits[2])))
        : numberTerm(digits[1]);
    if (this.take(/\.{2,}/y)) return { kind: 'dots' };
    const call = (sign: string): Term | undefined =>
      this.list()?.reduce((left, right) => operation(left, sign.slice(0, 3) as Operator, right));
    const wrapped = (kind: 'bars' | 'sum', operand?: Term): Term | undefined => operand && { kind, operand };
    return (
      this.after(/(min|max|gcd) ?[({] ?/y, call, / ?[)}]/y) ??
      this.after(/[({⌊] ?/y, () => this.bracketed(), / ?[)}⌋]/y) ??
      this.after(/\| ?/y, () => wrapped('bars', this.term()), / ?\|/y) ??
      this.after(/∑ ?(?:[_^](?:\{[^{}]*\}|\w) ?)*/y, () => wrapped('sum', this.product())) ??
      this.attempt(() => this.variable())
    );
  }

  private bracketed(): Term | undefined {
    const items = this.list();
    return items && (items.length === 1 ? items[0] : { kind: 'tuple', items });
  }

  private power(): Term | undefined {
    const negated = this.after(/- ?/y, () => this.power());
    if (negated) return operation(numberTerm(0), '-', negated);
    const base = this.operand();
    const exponent = base && this.after(/ ?\^ ?/y, () => this.power());
    return base && exponent ? operation(base, '^', exponent) : base;
  }

  private product(): Term | undefined {
    let left = this.power();
    while (left) {
      const operator = /^ ?\//.test(this.text.slice(this.at, this.at + 2)) ? '/' : '*';
      // `2n` and `n(n-1)` are products, but `n(A)` and `a_1a_2` are not.
      const isBare =
        (left.kind !== 'variable' || /^[A-Z]_[a-z]/.test(this.text.slice(this.at))) &&
        !(left.kind === 'number' && left.digits.length > 3);
      const right =
        this.after(/ ?[*/] ?/y, () => this.power()) ??
        this.after(isBare ? /(?=[A-Za-z]|\(\w ?[-+])/y : /(?=\(\w ?[-+])/y, () => this.power());
      if (!right) break;
      left = operation(left, operator, right);
    }
    return left;
  }

  term(): Term | undefined {
    let left = this.attempt(() => this.product());
    while (left) {
      const known: Term = left;
      const next = this.after(/ ?\+ ?| - |- ?| -(?=[12]\b(?! ?[≤<]))/y, (sign) => {
        const right = this.product();
        return right && operation(known, sign as Operator, right);
      });
      if (!next) break;
      left = next;
    }
    const parts = left?.kind === 'operation' && left.operator === '+' ? termsIn(left) : [];
    if (!parts.some(({ kind }) => kind === 'dots')) return left;
    const first = parts.find(({ kind }) => kind !== 'operation') as Term;
    const isPlain = parts.every((each) => each.kind !== 'operation' || each.operator === '+');
    return isPlain ? { kind: 'sum', operand: first } : left;
  }

  private series(): Term | undefined {
    const first = this.attempt(() => this.variable());
    if (!first || first.indices.length === 0) return undefined;
    const alike = (): Variable | undefined =>
      this.after(/ ?,? ?/y, () => {
        const next = this.variable();
        return next?.base === first.base ? next : undefined;
      });
    while (alike());
    if (!this.take(/ ?,? ?\.{2,}/y)) return undefined;
    let last = alike();
    for (let next = last; next; next = alike()) last = next;
    return last && { kind: 'series', first, last };
  }

  item(): Term | undefined {
    return this.attempt(() => this.series()) ?? this.term();
  }

  private list(): Term[] | undefined {
    const items: Term[] = [];
    for (let next = this.item(); next; next = this.after(/ ?, ?/y, () => this.item())) items.push(next);
    return items.length > 0 ? items : undefined;
  }

  /** In `1 ≤ a ≤ n, 0 ≤ b` the comma ends a chain, and in `1 ≤ a, b ≤ n` it does not. */
  private lastGroup(groups: readonly Term[][], before: Comparator): Term[] | undefined {
    const { at } = this;
    const all = this.list();
    const ahead = this.text.slice(this.at);
    const next = COMPARATORS[/^ ?(.?)/.exec(ahead)?.[1] ?? ''];
    const isRising = next?.[0] === before[0] && '<>'.includes(before[0]);
    const isLast = groups.length < 2 || /^ ?[≤<≥>] ?[\d^{}* ]+(?![\d^{}* ]*[≤<≥>A-Za-z])/.test(ahead);
    const areNames = all?.every((term) => variablesIn(term).length > 0);
    const areValues = before === '==' && next === undefined && all?.every(({ kind }) => kind === 'number');
    if (all && (all.length === 1 || areValues || (isRising && isLast && areNames))) return all;
    this.at = at;
    const first = this.item();
    return first && [first];
  }

  chain(): Chain | undefined {
    return this.attempt(() => {
      const first = this.list();
      if (!first || (first.length > 1 && first.some((term) => variablesIn(term).length === 0))) return undefined;
      const [groups, comparators]: [Term[][], Comparator[]] = [[first], []];
      for (let group: Term[] | undefined = first; group; )
        group = this.after(/ ?[≤≥<>=≠] ?/y, (sign) => {
          const next = this.lastGroup(groups, COMPARATORS[sign]);
          if (next) groups.push(next);
          if (next) comparators.push(COMPARATORS[sign]);
          return next;
        });
      return comparators.length > 0 ? { kind: 'chain', groups, comparators } : undefined;
    });
  }
}

/** A subscript such as `n-1` or `2N`. */
export const termOfIndex = (index: string): Term | undefined =>
  new FormulaReader(index, new Set(index.match(/[A-Za-z]+/g))).term();
