// The format of a function that its examples alone give.

import { parseNotation } from '../../format/notation/parse.js';
import { isNodes, type Parameter, type Signature } from '../../model/signature.js';
import { isNumber, parseArguments, printValue, type Value } from '../../model/values.js';
import type { Example } from '../facts/facts.js';
import { graphTraits } from '../guess/graphs.js';
import { guessOf } from '../guess/guess.js';
import { decimalDomain, wholeBounds } from '../guess/numbers.js';
import { textDomain, wordDomain } from '../guess/words.js';
import { depthOf, lengthNameOf } from './blocks.js';
import { lineOf } from './lines.js';
import { translationOf } from './translation.js';

/** Rows of one length up to this are records, whose places mean different things. */
const LONGEST_RECORD = 6;
const MOST: Partial<Record<string, string>> = { long: '1e18' };

/** A parameter, with its value in each example. */
type Seen = Parameter & { readonly values: readonly Value[] };

const itemsOf = (value: Value): Value[] => (Array.isArray(value) ? value.filter((each) => each !== null) : []);
const isSame = (a: readonly unknown[], b: readonly unknown[]): boolean => String(a) === String(b);
const isFixed = (sizes: readonly number[]): boolean => new Set(sizes).size === 1;
const numbersOf = ({ values }: Seen): number[] => values.map((value) => Number(printValue(value)));
const isWhole = ({ type }: Parameter): boolean => type.depth === 0 && (type.base === 'int' || type.base === 'long');

function wordsDomain(words: readonly string[], statedLength?: string): string {
  if (words.every((word) => word === '')) return '[0..10]:"a-z"';
  if (!statedLength && words.some((word) => word.includes(' '))) return textDomain(words);
  return wordDomain({ runs: [words.map((token) => ({ token, numbers: [], place: 1 }))], statedLength });
}

/** The values of one field, from its colon or its length on. */
function domainOf(parameter: Parameter, values: readonly Value[], role: 'count' | 'lone' | 'item'): string {
  const { base } = parameter.type;
  const tokens = values.map((value) => lineOf(value, 'whole', parameter));
  if (base === 'bool') return ':{true,false}';
  if (base === 'string' || base === 'char') return wordsDomain(tokens);
  if (tokens.length === 0) return ':1..10';
  if (base === 'double') return `:${decimalDomain([...tokens, '1.0'])}`;
  const most = MOST[base] ?? '2147483647';
  const widest = tokens.reduce((a, b) => (Math.abs(Number(b)) > Math.abs(Number(a)) ? b : a));
  const cap = Math.abs(Number(widest)) > Number(most) ? widest.replace('-', '') : most;
  const bounds = wholeBounds(tokens, role).replace(/1e\d+/g, (bound) => (Number(bound) > Number(most) ? cap : bound));
  return `:${bounds}`;
}

class ArgumentFrame {
  /** The lengths that are no arguments, with their values in the examples. */
  private readonly lengths = new Map<string, readonly number[]>();
  private readonly counts = new Set<Seen>();

  constructor(private readonly seen: readonly Seen[]) {}

  get text(): string {
    const others = this.seen.filter((each) => !isWhole(each)).map((each) => this.part(each));
    const numbers = this.seen
      .filter(isWhole)
      .map((each) => each.name + domainOf(each, each.values, this.counts.has(each) ? 'count' : 'lone'));
    const lengths = [...this.lengths].map(([name, sizes]) => `${name}:${wholeBounds(sizes.map(String), 'count')}`);
    return [...numbers, ...lengths, ...others].join('; ');
  }

  /** What gives these sizes: a parameter, an earlier length, or else a new one. */
  private lengthOf(sizes: readonly number[], name: string): string {
    for (const less of [0, 1]) {
      const count = this.seen.find(
        (each) =>
          isWhole(each) &&
          isSame(
            numbersOf(each).map((n) => n - less),
            sizes,
          ),
      );
      if (!count || (less > 0 && sizes.length < 2)) continue;
      this.counts.add(count);
      return less > 0 ? `(${count.name}-${less})` : count.name;
    }
    const [shared] = [...this.lengths].find(([, other]) => isSame(other, sizes)) ?? [];
    if (shared) return shared;
    if (isFixed(sizes) && sizes.length > 1 && sizes[0] > 0 && sizes[0] <= 3) return String(sizes[0]);
    this.lengths.set(name, sizes);
    return name;
  }

  /** The length of each row, if the rows of each example have one. */
  private widthOf(rows: readonly (readonly number[])[], name: string): string | undefined {
    const isGrid = rows.every(isFixed) && rows.some(({ length }) => length > 1);
    return isGrid
      ? this.lengthOf(
          rows.map(([width]) => width),
          `${name}_width`,
        )
      : undefined;
  }

  private graph(parameter: Seen, count: string, width: number): string | undefined {
    if (width < 2 || width > 3 || !isWhole({ ...parameter, type: { ...parameter.type, depth: 0 } })) return undefined;
    const lists = parameter.values.map((value) => itemsOf(value).map((row) => itemsOf(row)));
    const first = lists.flat().some((row) => row.slice(0, 2).some((end) => printValue(end) === '0')) ? 0 : 1;
    for (const vertices of this.seen.filter(isWhole)) {
      const traits = graphTraits(
        lists.map((rows, at) => ({
          vertices: numbersOf(vertices)[at],
          edges: rows.map((row) => row.map((end) => Number(printValue(end)) + 1 - first) as [number, number]),
        })),
      );
      if (!traits?.isConnected) continue;
      this.counts.add(vertices);
      const weights = lists.flat().map((row) => row[2]);
      const more = [
        ...(first === 0 ? ['from 0'] : []),
        ...(width > 2 ? [`w${domainOf(parameter, weights, 'item')}`] : []),
      ];
      return traits.isTree && !this.lengths.has(count)
        ? `tree(${[vertices.name, ...more].join(', ')})`
        : `graph(${[vertices.name, count, 'multi', ...(traits.isDirected ? ['directed'] : []), ...more].join(', ')})`;
    }
    return undefined;
  }

  private nested(parameter: Seen, count: string): string {
    const { name, type, values } = parameter;
    const rows = values.flatMap(itemsOf).map(itemsOf);
    const cells = rows.flat();
    const widths = values.map((value) => itemsOf(value).map((row) => itemsOf(row).length));
    const isLetters = cells.length > 0 && cells.every((cell) => typeof cell === 'string' && [...cell].length === 1);
    const isSquare = isSame(
      widths.map(([width]) => width),
      widths.map(({ length }) => length),
    );
    const token = (field: string, own: readonly Value[]): string =>
      field +
      domainOf(
        parameter,
        own.map((each) => (typeof each === 'string' ? each.replaceAll(' ', '␣') : each)),
        'item',
      );
    const { length } = rows[0] ?? [];
    const isRecord = isFixed(widths.flat()) && length > 1 && length <= LONGEST_RECORD && !isLetters;
    if (isRecord && !(isSquare && length > 2)) {
      const columns = rows[0].map((_, at) =>
        token(
          `${name}_${at}`,
          rows.map((row) => row[at]),
        ),
      );
      return this.graph(parameter, count, length) ?? `${count}*(${columns.join(' ')})`;
    }
    const width = this.widthOf(widths, name) ?? wholeBounds(['1', ...widths.flat().map(String)], 'count');
    if (isLetters)
      return `${name}[${count}]${wordsDomain(
        rows.map((row) => row.join('')),
        width,
      )}`;
    if (type.base === 'string') return `${count}*(${/\./.test(width) ? width : `(${width})`}*[${token(name, cells)}])`;
    return `${name}[${count}][${width}]${domainOf(parameter, cells, 'item')}`;
  }

  /** Texts with the same number of words, such as "12:30 7 IN", are records too. */
  private texts({ name, values }: Seen, count: string): string {
    const lines = values.flatMap(itemsOf).map((each) => String(each).replace(/[\t\n\r]/g, '↵'));
    const words = lines.map((line) => line.split(' '));
    if (isFixed(words.map(({ length }) => length)) && words[0].length > 1 && !words.flat().includes('')) {
      const columns = words[0].map((_, at) => {
        const own = words.map((each) => each[at]);
        const areNumbers = own.every((word) => /^(0|-?[1-9]\d{0,8})$/.test(word));
        return `${name}_${at}${areNumbers ? `:${wholeBounds(own, 'item')}` : wordsDomain(own)}`;
      });
      return `${count}*(${columns.join(' ')})`;
    }
    const widths = values.map((value) => itemsOf(value).map((each) => [...String(each)].length));
    const width = isFixed(widths.flat()) && values.length > 1 ? undefined : this.widthOf(widths, name);
    return width ? `${name}[${count}]${wordsDomain(lines, width)}` : `${count}*(${name}${wordsDomain(lines)})`;
  }

  private part(parameter: Seen): string {
    const { name, type, values } = parameter;
    if (depthOf(parameter) === 0) return name + domainOf(parameter, values, 'lone');
    const count = this.lengthOf(
      values.map((value) => itemsOf(value).length),
      lengthNameOf(name),
    );
    if (depthOf(parameter) > 1) return this.nested(parameter, count);
    const items = values.flatMap(itemsOf);
    if (type.base === 'char') return name + wordsDomain([`${items.join('') || 'a'}`], count);
    if (type.base === 'string') return this.texts(parameter, count);
    return `${name}[${count}]${domainOf(parameter, isNodes(type) ? items.filter(isNumber) : items, 'item')}`;
  }
}

/** A notation with wide bounds and no rule. Throws `IllegalInput` for an example that is not of these types. */
export function frameOfArguments({ parameters }: Signature, samples: readonly Example[]): string {
  const given = samples.map(({ input }) => parseArguments(input));
  return new ArgumentFrame(parameters.map((each, at) => ({ ...each, values: given.map((all) => all[at] ?? null) })))
    .text;
}

/** The frame, with the facts that are likely to be rules. */
export function guessOfArguments(signature: Signature, samples: readonly Example[]): string {
  const translation = translationOf(frameOfArguments(signature, samples), signature);
  const plain = samples.map(({ input }) => ({ input: translation.toPlain(input) }));
  return translationOf(guessOf(parseNotation(translation.notation), plain), signature).notation;
}
