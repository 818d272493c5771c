// Between a function's input, which is one JSON value on each line, and the plain text that its notation describes.

import { IllegalInput, UserError } from '../../base/errors.js';
import { counted } from '../../base/text.js';
import { edgeOf, OPERATIONS } from '../../format/notation/arithmetic.js';
import { printExpression, printNotation } from '../../format/notation/print.js';
import { constant, type Expression, type FieldItem, type Item, partsOf } from '../../format/notation/syntax.js';
import type { Parameter, Signature } from '../../model/signature.js';
import { isNumber, parseArguments, type Value } from '../../model/values.js';
import { wholeOf } from '../facts/rules.js';
import { type Block, blocksOf, depthOf } from './blocks.js';
import { type Cut, jsonOf, lineOf, misfit, piecesOf } from './lines.js';
import { inOrderOf, levelOrderOf } from './trees.js';

export interface Translation {
  /** What describes the plain text. */
  readonly notation: string;
  /** The fields that only give a tree its shape. Samples say nothing of those. */
  readonly shapes: readonly string[];
  /** Throws `IllegalInput`. */
  toPlain(input: string): string;
  fromPlain(text: string): string;
}

/** The value of each lone number, and the length of each list. */
type Sizes = Map<string, number>;

/** A hidden number is at most this much above the length that follows from it. */
const MOST_OFFSET = 1000;

function evaluate(expression: Expression, sizes: Sizes): number {
  if (expression.kind === 'number') return Number(expression.value);
  if (expression.kind === 'operation')
    return Number(OPERATIONS[expression.operator](evaluate(expression.left, sizes), evaluate(expression.right, sizes)));
  const named = expression.kind === 'call' && expression.name === 'len' ? expression.operands[0] : expression;
  const size = named.kind === 'name' ? sizes.get(named.name) : undefined;
  if (size !== undefined) return size;
  throw new UserError(`in the format of a function, a length cannot follow from ${printExpression(expression)}`);
}

const sizeOf = (value: Value | undefined): number | undefined =>
  isNumber(value)
    ? Number(value.value)
    : typeof value === 'string' || Array.isArray(value)
      ? [...value].length
      : undefined;

function cutOf({ rows, isWord }: Block, parameter: Parameter): Cut {
  return depthOf(parameter) === Number(!!rows) ? 'whole' : isWord ? 'letters' : 'tokens';
}

const isTree = ({ parameter }: Block): boolean => parameter?.type.base === 'TreeNode';

function shapeFieldOf({ item, parameter }: Block): FieldItem & Item {
  const { at } = item;
  const name = item.kind === 'field' ? item.name : (parameter?.name ?? '');
  const nodes: Expression = { kind: 'call', name: 'len', operands: [{ kind: 'name', name, at }], at };
  const domain = { kind: 'numbers', min: constant(0, at), max: nodes } as const;
  return { kind: 'field', name: `${name}_depth`, length: nodes, domain, at };
}

class Arguments implements Translation {
  readonly notation: string;
  readonly shapes: readonly string[];
  private readonly blocks: readonly Block[];

  constructor(
    notation: string,
    private readonly signature: Signature,
    hasShapes: boolean,
  ) {
    const { items, blocks } = blocksOf(notation, signature);
    const shapes = hasShapes ? blocks.filter(isTree).map(shapeFieldOf) : [];
    this.blocks = blocks;
    this.shapes = shapes.map(({ name }) => name);
    this.notation = printNotation([...items, ...shapes.flatMap((each): Item[] => [{ kind: 'line end', at: 0 }, each])]);
  }

  /** A number that is no argument is found from the first length that depends on it alone. */
  private sizesOf(values: ReadonlyMap<Block, Value>): Sizes {
    const sizes: Sizes = new Map();
    for (const [{ names }, value] of values) for (const name of names) sizes.set(name, sizeOf(value) ?? 0);
    const hidden = this.blocks.filter(({ parameter }) => !parameter);
    const solve = (length: Expression | undefined, size: number | undefined): void => {
      const unknown = new Set(
        (length ? partsOf(length) : []).flatMap((part) =>
          part.kind === 'name' && !sizes.has(part.name) ? [part.name] : [],
        ),
      );
      const [name] = unknown;
      if (!length || size === undefined || unknown.size !== 1 || !hidden.some(({ names }) => names[0] === name)) return;
      const reaches = (value: number | bigint): boolean => evaluate(length, sizes.set(name, Number(value))) >= size;
      sizes.set(name, Number(edgeOf(reaches, MOST_OFFSET * (size + 1), -1)));
    };
    for (const [{ rows, width }, value] of values) {
      solve(rows, sizeOf(value));
      solve(width, sizeOf(rows && Array.isArray(value) ? value[0] : value));
    }
    // A list with no rows has no width to show.
    for (const { names, item } of hidden.filter(({ names }) => !sizes.has(names[0])))
      sizes.set(
        names[0],
        Number((item.kind === 'field' && item.domain.kind === 'numbers' && wholeOf(item.domain.min)) || 0),
      );
    return sizes;
  }

  toPlain(input: string): string {
    const { name, parameters } = this.signature;
    const given = parseArguments(input);
    if (given.length !== parameters.length)
      throw new IllegalInput(
        `it has ${counted(given.length, 'line')}, and ${name} takes ${counted(parameters.length, 'argument')}, each a JSON value on a line of its own`,
      );
    const values = new Map<Block, Value>();
    const shapes: string[] = [];
    for (const block of this.blocks) {
      if (!block.parameter) continue;
      const value = given[parameters.indexOf(block.parameter)];
      const tree = isTree(block) && Array.isArray(value) ? inOrderOf(value) : undefined;
      if (isTree(block) && !tree) throw misfit(block.parameter, value);
      if (tree) shapes.push(tree.depths.join(' '));
      values.set(block, tree?.values ?? value);
    }
    const sizes = this.sizesOf(values);
    const lines = this.blocks.flatMap((block) => {
      const { parameter, rows, names } = block;
      const value = values.get(block) ?? null;
      if (!parameter) return [String(sizes.get(names[0]))];
      if (!rows) return [lineOf(value, cutOf(block, parameter), parameter)];
      if (!Array.isArray(value)) throw misfit(parameter, value);
      if (value.length !== evaluate(rows, sizes))
        throw new IllegalInput(
          `${parameter.name} has ${counted(value.length, 'item')}, and not ${printExpression(rows)}`,
        );
      return value.map((row) => lineOf(row, cutOf(block, parameter), parameter));
    });
    return [...lines, ...shapes.slice(0, this.shapes.length)].map((line) => `${line}\n`).join('');
  }

  fromPlain(text: string): string {
    const lines = text.split('\n');
    const shapes = lines.slice(-1 - this.shapes.length, -1);
    const sizes: Sizes = new Map();
    const written: string[] = [];
    let next = 0;
    for (const block of this.blocks) {
      const { parameter, rows, names } = block;
      const own = lines.slice(next, next + (rows ? evaluate(rows, sizes) : 1));
      next += own.length;
      const cut = parameter ? cutOf(block, parameter) : 'whole';
      const isLone = cut === 'whole' && parameter?.type.base !== 'string';
      const size = rows
        ? own.length
        : isLone
          ? Number(own[0])
          : piecesOf(own[0], cut === 'whole' ? 'letters' : cut).length;
      for (const name of names) sizes.set(name, size);
      if (!parameter) continue;
      let json = own.map((line) => jsonOf(line, cut, parameter)).join(', ');
      if (isTree(block)) {
        const values = piecesOf(own[0], cut);
        const depths = shapes.shift()?.split(' ') ?? [];
        const levels = levelOrderOf(
          values,
          values.map((_, at) => Number(depths[at] ?? 0)),
        );
        json = `[${levels.map(String).join(', ')}]`;
      }
      written[this.signature.parameters.indexOf(parameter)] = rows ? `[${json}]\n` : `${json}\n`;
    }
    return written.join('');
  }
}

/** A program that reads its input needs none. A tree is its values alone. Throws `UserError`. */
export const translationOf = (notation: string, signature: Signature | undefined): Translation =>
  signature
    ? new Arguments(notation, signature, false)
    : { notation, shapes: [], toPlain: (input) => input, fromPlain: (text) => text };

/** The same with a field for the shape of each tree, as drawing and shrinking need. */
export const shapedTranslationOf = (notation: string, signature: Signature): Translation =>
  new Arguments(notation, signature, true);
