// Asks for the value of one field of a notation: one value, a list or a grid.

import type { Count } from '../io.js';
import type { Ending, Source } from '../source.js';
import { optionCodes } from '../source.js';
import { startOf } from './endings.js';
import { compileLength, statedLength } from './lengths.js';
import { Loop } from './loop.js';
import type { Ask } from './numbers.js';
import { compileNumber } from './numbers.js';
import { compileRule } from './rules/index.js';
import { Scope } from './scope.js';
import type { Domain, Expression, FieldItem, Item } from './syntax.js';
import { combined, NotationFault } from './syntax.js';
import { Variable } from './variable.js';
import {
  alphabetOf,
  askLetters,
  compileLetters,
  compilePattern,
  compileWord,
  letterVariable,
  takeLetters,
} from './words.js';

export type Field = FieldItem & Item;

/** What follows a list on its line, for a list whose length the input does not state. */
export interface Tail {
  readonly spare: number;
  readonly ending?: Ending;
}

/** A matrix of at most so many values may be a maze, and takes the shapes of a grid. */
const FEW_VALUES = 10;

/** Options that are all whole numbers are asked for as numbers, so that they shrink toward the least. */
export const asOptions = (tokens: readonly string[]): readonly (string | number)[] =>
  tokens.every((token) => /^(0|-?[1-9]\d{0,14})$/.test(token)) ? tokens.map(Number) : tokens;

export function compileOptions(
  name: string,
  at: number,
  tokens: readonly string[],
  scope: Scope,
): [Variable, Ask<string | number>] {
  const options = [...asOptions(tokens)];
  const numbers = typeof options[0] === 'number' ? (options as number[]) : undefined;
  const span = numbers ? ([Math.min(...numbers), Math.max(...numbers)] as const) : ([0, 0] as const);
  const variable = new Variable(name, span, at, scope, numbers ? 'number' : 'word');
  variable.options = options;
  variable.bounds = span;
  variable.spell = (value, wish) => wish(name, optionCodes([value as string | number])[0]);
  return [
    variable,
    (io) => {
      const value = io.oneOf(name, options, variable.choiceRule());
      variable.take(value);
      return value;
    },
  ];
}

/** One token. `scope` is that of its list, if it has one. */
function compileToken(name: string, at: number, domain: Domain, scope: Scope, owner: Scope): [Variable, Ask] {
  if (domain.kind === 'numbers') return compileNumber(name, at, domain, scope, owner);
  if (domain.kind === 'letters' && domain.alphabets.some((alphabet) => alphabet.includes(' ')))
    throw new NotationFault(`an alphabet with a space is for a line of text, as in ${name}[1..100]:"a-z "`, at);
  const [variable, ask] =
    domain.kind === 'options'
      ? compileOptions(name, at, domain.options, owner)
      : domain.kind === 'pattern'
        ? compilePattern(name, at, domain.source, owner)
        : compileLetters(name, at, domain.alphabets, owner);
  variable.list = scope.nearestLoop;
  if (variable.size) variable.size.list = variable.list;
  return [variable, ask];
}

/** The rules that a domain holds itself. */
function compileOwnRules({ name, domain, at }: Field, scope: Scope): void {
  const apply = (rule: string, ...values: Expression[]): void =>
    compileRule({ kind: 'rule', name: rule, operands: [{ kind: 'name', name, at }, ...values], at }, scope);
  if (domain.kind === 'letters' && domain.once) apply('once', { kind: 'text', letters: domain.once, at });
  if (domain.kind !== 'numbers') return;
  if (domain.order) apply(domain.order);
  if (domain.distinct) apply('distinct');
  if (domain.once) apply('once', ...domain.once);
}

function compileList({ name, length, domain, at }: Field, scope: Scope, { spare, ending }: Tail): [Variable, Ask] {
  if (!length) return compileToken(name, at, domain, scope, scope);
  if (domain.kind === 'letters') {
    if (domain.alphabets.length > 1)
      throw new NotationFault(`a word with a length has one alphabet. For several tokens, write n*[${name}:…]`, at);
    return compileWord(name, at, length, domain.alphabets[0], scope);
  }
  const size = compileLength(length, scope, name, at - 0.1, { tokens: 1, spare });
  const loop = new Loop(scope, size.span[1]);
  const [variable, ask] = compileToken(name, at, domain, new Scope(scope, loop), scope);
  variable.isList = true;
  variable.size = size.size;
  if (!('min' in length)) variable.statedSize = loop.statedLength = length;
  loop.retries = ending !== undefined || domain.kind === 'pattern';
  return [variable, (io) => loop.run(io, size.ask(io), ending ? () => unlike(io, ending, ask) : ask)];
}

function unlike<T>(io: Source, ending: Ending, ask: Ask<T>): T {
  let value: T | undefined;
  io.unlike(ending, () => {
    value = ask(io);
  });
  return value as T;
}

export function compileField(field: Field, scope: Scope, tail: Tail = { spare: 0 }): Ask {
  const [variable, ask] = compileList(field, scope, tail);
  scope.declare(field.name, variable);
  compileOwnRules(field, scope);
  return ask;
}

/** Rows of one stated width. All of its cells are one list to the rules. It ends its own lines. */
export function compileGrid(
  field: Field & Required<Pick<FieldItem, 'rows'>> & { length: Expression },
  scope: Scope,
): Ask {
  const { name, rows, length, domain, at } = field;
  if (scope.isTaken(name)) throw new NotationFault(`${name} is taken already; give this field another name`, at);
  const height = compileLength(rows, scope, `the rows of ${name}`, at, { sentinel: [], ...startOf([field]) });
  const width = statedLength(length, scope);
  const loop = new Loop(scope, height.span[1] * width.span[1], 'grid', width.span[1]);
  const [variable, ask] =
    domain.kind === 'letters'
      ? [letterVariable(name, at, domain.alphabets[0], scope, loop)]
      : compileToken(name, at, domain, new Scope(scope, loop), scope);
  variable.isList = true;
  if (!('min' in rows)) loop.statedLength = combined(rows, '*', length);
  loop.sides = 'min' in rows ? undefined : [rows, length];
  scope.declare(name, variable, { yields: true });
  compileOwnRules(field, scope);

  const askRows = (io: Source, down: Count, row: () => unknown): unknown[] =>
    io.repeat(down, () => {
      const made = row();
      io.endLine();
      return made;
    });
  const askCells = (io: Source, down: Count, across: Count): unknown[] => {
    if (!ask)
      return variable.restrictions.length > 0
        ? askRows(io, down, () => askLetters(io, variable, across))
        : io.grid(name, down, across, alphabetOf(variable)).map((row) => takeLetters(variable, row));
    const cell = (): unknown => {
      loop.step();
      return ask(io);
    };
    const all = (): unknown[] => askRows(io, down, () => io.repeat(across, cell));
    const [least, most] = variable.span;
    const mayBeMaze = loop.isMended && variable.kind === 'number' && !variable.isDistinct && variable.places === 0;
    const first = Math.max(least, Math.min(0, most - 1));
    return mayBeMaze && most - least < FEW_VALUES
      ? io.cells(name, down.value, across.value, [first, first + 1], all)
      : all();
  };
  return (io) => {
    const [down, across] = [height.ask(io), width.ask(io)];
    loop.columns = across.value;
    return loop.around(io, down.value * across.value, () => askCells(io, down, across));
  };
}
