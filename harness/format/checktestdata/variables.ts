// The variables of one run of a checktestdata program, and the values of its terms.
import type { Comparator, Exact, Operator } from '../notation/arithmetic.js';
import { COMPARISONS, exact, OPERATIONS } from '../notation/arithmetic.js';
import type { Place, Term, Value } from './syntax.js';
import { Real } from './syntax.js';

/** The program asks for something that has no value, such as a variable that is not set. */
export class NoValue {
  constructor(readonly reason: string) {}
}

const MOST_EXPONENT = 100_000;

export const numberOf = (value: Value): Exact => {
  if (typeof value === 'string') throw new NoValue('a string stands where a number must');
  return value instanceof Real ? value.value : value;
};

export const wholeOf = (value: Value): Exact => {
  if (typeof value === 'string' || value instanceof Real) throw new NoValue('an integer is needed');
  return value;
};

export const stringOf = (value: Value): string => {
  if (typeof value !== 'string') throw new NoValue('a string is needed');
  return value;
};

/** Equal values have one key. */
export const keyOfValue = (value: Value): string | Exact => (value instanceof Real ? value.value : value);

function calculated(sign: string, left: Value, right: Value): Value {
  const [a, b] = [numberOf(left), numberOf(right)];
  if ((sign === '/' || sign === '%') && Number(b) === 0) throw new NoValue('it divides by zero');
  if (sign === '^' && (wholeOf(right) < 0 || b > MOST_EXPONENT))
    throw new NoValue(`an exponent must be from 0 to ${MOST_EXPONENT}`);
  if (left instanceof Real || right instanceof Real) {
    if (sign === '%') throw new NoValue('% is for integers');
    return new Real(sign === '/' ? Number(a) / Number(b) : Number(OPERATIONS[sign as Operator](Number(a), Number(b))));
  }
  // Division rounds toward zero here, unlike the notation's.
  if (sign === '/') return exact(BigInt(a) / BigInt(b));
  if (sign === '%') return exact(BigInt(a) % BigInt(b));
  const result = OPERATIONS[sign as Operator](a, b);
  if (typeof result === 'bigint' || Number.isFinite(result)) return result;
  return exact(
    sign === '^'
      ? BigInt(a) ** BigInt(b)
      : sign === '*'
        ? BigInt(a) * BigInt(b)
        : BigInt(a) + BigInt(sign === '-' ? -b : b),
  );
}

function compared(sign: Comparator, left: Value, right: Value): boolean {
  const [a, b] = typeof left === 'string' ? [left, stringOf(right)] : [numberOf(left), numberOf(right)];
  return COMPARISONS[sign](a < b ? -1 : Number(a > b), 0);
}

export type Index = string | Exact;

export class Variables {
  private readonly arrays = new Map<string, Map<Index, Value>>();
  /** How often each value is in an array, for those that `INARRAY` has asked about. */
  private readonly tallies = new Map<string, Map<string | Exact, number>>();

  /** `peek` gives the next character, or nothing at the end. */
  constructor(private readonly peek: () => string) {}

  indexOf({ indices }: Place): Index {
    if (indices.length < 2) return indices.length === 0 ? '' : wholeOf(this.value(indices[0]));
    return indices.map((index) => wholeOf(this.value(index))).join();
  }

  at(name: string, index: Index): Value | undefined {
    return this.arrays.get(name)?.get(index);
  }

  /** With no value, the element is unset. */
  put(name: string, index: Index, value: Value | undefined): void {
    let array = this.arrays.get(name);
    if (!array) {
      array = new Map();
      this.arrays.set(name, array);
    }
    const tally = this.tallies.get(name);
    for (const [each, step] of tally
      ? ([
          [array.get(index), -1],
          [value, 1],
        ] as const)
      : [])
      if (each !== undefined) tally?.set(keyOfValue(each), (tally.get(keyOfValue(each)) ?? 0) + step);
    if (value === undefined) array.delete(index);
    else array.set(index, value);
  }

  set(place: Place | undefined, value: Value): void {
    if (place) this.put(place.name, this.indexOf(place), value);
  }

  unset(name: string): void {
    this.arrays.delete(name);
    this.tallies.delete(name);
  }

  value(term: Term): Value {
    if (term.kind === 'constant') return term.value;
    if (term.kind === 'variable') {
      const value = this.at(term.name, this.indexOf(term));
      if (value === undefined) throw new NoValue(`${term.name} is not set`);
      return value;
    }
    const { name, operands } = term;
    if (name === 'STRLEN') return Buffer.byteLength(stringOf(this.value(operands[0])));
    if (name === 'negate') return calculated('-', 0, this.value(operands[0]));
    if (!(name in OPERATIONS)) throw new NoValue('a test stands where a value must');
    return calculated(name, this.value(operands[0]), this.value(operands[1]));
  }

  holds(term: Term): boolean {
    if (term.kind !== 'call') throw new NoValue('a value stands where a test must');
    const [first, second] = term.operands;
    switch (term.name) {
      case '!':
        return !this.holds(first);
      case '&&':
        return this.holds(first) && this.holds(second);
      case '||':
        return this.holds(first) || this.holds(second);
      case 'ISEOF':
        return this.peek() === '';
      case 'MATCH':
        return this.peek() !== '' && stringOf(this.value(first)).includes(this.peek());
      case 'INARRAY':
        return (this.tallyOf((second as Place).name).get(keyOfValue(this.value(first))) ?? 0) > 0;
      case 'UNIQUE':
        return this.areUnique(term.operands.map((operand) => (operand as Place).name));
    }
    if (!(term.name in COMPARISONS)) throw new NoValue('a value stands where a test must');
    return compared(term.name as Comparator, this.value(first), this.value(second));
  }

  private tallyOf(name: string): Map<string | Exact, number> {
    let tally = this.tallies.get(name);
    if (!tally) {
      tally = new Map();
      for (const value of this.arrays.get(name)?.values() ?? [])
        tally.set(keyOfValue(value), (tally.get(keyOfValue(value)) ?? 0) + 1);
      this.tallies.set(name, tally);
    }
    return tally;
  }

  /** The values of these arrays at one index, as one key. Undefined where one of them has none. */
  tupleAt(names: readonly string[], index: Index): string | undefined {
    const values = names.map((name) => this.at(name, index));
    return values.includes(undefined) ? undefined : values.map((value) => keyOfValue(value as Value)).join('\0');
  }

  private areUnique(names: readonly string[]): boolean {
    const indices = [...(this.arrays.get(names[0])?.keys() ?? [])];
    const tuples = new Set(indices.map((index) => this.tupleAt(names, index)));
    return (
      tuples.size === indices.length &&
      !tuples.has(undefined) &&
      names.every((name) => (this.arrays.get(name)?.size ?? 0) === indices.length)
    );
  }
}
