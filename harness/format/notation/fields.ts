// Asks for the value of one field of a notation: a number, a word, an option, or a list of those.

import type { IntRule } from '../io.js';
import type { Source } from '../source.js';
import type { Exact } from './arithmetic.js';
import { exact, OPERATIONS } from './arithmetic.js';
import { narrowed } from './conditions.js';
import { compileLength } from './lengths.js';
import { Loop, Scope, Variable } from './scope.js';
import type { FieldItem, Item, LettersDomain, NumbersDomain } from './syntax.js';
import { NotationFault } from './syntax.js';

type Ask<T = unknown> = (io: Source) => T;

/** The widest bound that `io.bigint` takes. */
const WIDEST = 9e30;

function settle(io: Source, variable: Variable, value: Exact): void {
  variable.value = value;
  for (const { holds, text } of variable.restrictions) io.require(holds(), text);
  variable.take(value);
}

function ruleOf(variable: Variable, distinct: Set<number> | undefined): IntRule | undefined {
  const others = variable.restrictions.filter(({ isMonotone }) => !isMonotone);
  if (others.length === 0) return distinct && { distinct };
  const where = (value: number): boolean => {
    variable.value = value;
    return others.every(({ holds }) => holds());
  };
  return {
    distinct,
    where,
    because: [...others.map(({ text }) => text), ...(distinct ? ['no value may repeat'] : [])].join(', and '),
  };
}

/** `scope` is the one in which its bounds are read. */
function compileNumber(name: string, at: number, domain: NumbersDomain, scope: Scope): [Variable, Ask<Exact>] {
  const [lower, upper] = [scope.formula(domain.min), scope.formula(domain.max)];
  const variable = new Variable(name, [lower.span[0], upper.span[1]], at);
  const places = Math.max(lower.places, upper.places);
  const widest = Math.max(...variable.span.map(Math.abs));
  const loop = scope.nearestLoop;
  const { order } = domain;
  if (variable.span[0] > variable.span[1])
    throw new NotationFault(`the lower bound of ${name} is above its upper bound`, domain.min.at);
  if (places > 0 ? widest * 10 ** places > Number.MAX_SAFE_INTEGER : widest > WIDEST)
    throw new NotationFault(
      `${name} has too many digits for a number. Write it as a word, as in ${name}[1..100]:"0-9"`,
      domain.max.at,
    );
  if ((domain.distinct || order) && !loop)
    throw new NotationFault(`${order ?? 'distinct'} is for a list, or for a field that is repeated`, at);
  variable.loop = scope.loop;
  let distinct: Set<number> | undefined;
  let previous: Exact | undefined;
  const seen = new Set<Exact>();
  loop?.resets.push(() => {
    distinct = domain.distinct && !order ? new Set() : undefined;
    previous = undefined;
    if (seen.size > 0) seen.clear();
  });
  const step = domain.distinct && places === 0 ? 1 : 0;
  const { '+': plus, '-': minus, min: lesser, max: greater } = OPERATIONS;
  const askWithin = (io: Source, min: Exact, max: Exact): Exact => {
    if (places > 0) return io.decimal(name, Number(min), Number(max), places);
    if (variable.isWide) return exact(io.bigint(name, BigInt(min), BigInt(max)));
    const rule = ruleOf(variable, distinct);
    if (variable.isCount) {
      variable.count = io.count(name, min as number, max as number, rule);
      return variable.count.value;
    }
    return order === 'sorted' && !rule
      ? io.ascending(name, min as number, max as number, loop?.left ?? 0)
      : io.int(name, min as number, max as number, rule);
  };
  return [
    variable,
    (io) => {
      let [min, max] = [lower.evaluate(), upper.evaluate()];
      if (min > max || Number.isNaN(Number(min) + Number(max)))
        io.require(false, `${name} has no value from ${min} to ${max}`);
      // Items that must differ leave room for those that follow, unless the bounds move with the items.
      const room =
        scope.loop &&
        [lower, upper].every(({ variables }) => variables.every((each) => each.loop !== loop && each.at >= 0))
          ? step * (loop?.left ?? 0)
          : 0;
      if (order === 'sorted')
        [min, max] = [previous === undefined ? min : greater(min, plus(previous, step)), minus(max, room)];
      if (order === 'descending')
        [min, max] = [plus(min, room), previous === undefined ? max : lesser(max, minus(previous, step))];
      if (variable.restrictions.length > 0 && places === 0) [min, max] = narrowed(variable, min, max);
      if (min > max) io.require(false, `no value is left for ${name}`);
      const value = askWithin(io, min, max);
      if (domain.distinct && (places > 0 || variable.isWide)) {
        io.require(!seen.has(value), `${name} is ${value}, but that is taken already`);
        seen.add(value);
      }
      previous = value;
      settle(io, variable, value);
      return variable.isWide ? BigInt(value) : value;
    },
  ];
}

/** Letters of which some must stand exactly once among the next `cells`. */
export function lettersWithOnce(
  io: Source,
  name: string,
  { alphabets: [alphabet], once = '' }: LettersDomain,
  cells: number,
): () => string {
  const plain = [...alphabet].filter((letter) => !once.includes(letter)).join('');
  let [unplaced, left] = [once, cells];
  io.require(cells >= [...once].length, `${name} has no room for each of ${once}`);
  return () => {
    const letter = io.letter(name, left-- > [...unplaced].length ? plain + unplaced : unplaced);
    unplaced = unplaced.replace(letter, '');
    return letter;
  };
}

function compileLetters({ name, length, at }: FieldItem & Item, domain: LettersDomain, scope: Scope): Ask<string> {
  const { alphabets, once } = domain;
  if (length && alphabets.length > 1) throw new NotationFault('a word with a length has one alphabet', at);
  if (!length) {
    if (once) throw new NotationFault('once is for a word with a length, or a grid', at);
    scope.declare(name, at);
    return (io) =>
      io.token(() =>
        alphabets.map((alphabet, place) => io.letter(place ? `${name} ${place + 1}` : name, alphabet)).join(''),
      );
  }
  const size = compileLength(length, scope, name, 'letters', () => variable);
  const variable = new Variable(name, size.span, at);
  variable.loop = scope.loop;
  scope.declare(name, at, variable);
  return (io) => {
    const count = size.ask(io);
    variable.count = count;
    settle(io, variable, count.value);
    return once
      ? io.token(() => io.repeat(count, lettersWithOnce(io, name, domain, count.value)).join(''))
      : io.word(name, count, alphabets[0]);
  };
}

/** Options that are all whole numbers are asked for as numbers, so that they shrink toward the least. */
export const asOptions = (tokens: readonly string[]): readonly (string | number)[] =>
  tokens.every((token) => /^(0|-?[1-9]\d{0,14})$/.test(token)) ? tokens.map(Number) : tokens;

function compileOptions(name: string, at: number, tokens: readonly string[]): [Variable | undefined, Ask] {
  const options = asOptions(tokens);
  if (options === tokens) return [undefined, (io) => io.oneOf(name, options)];
  const variable = new Variable(name, [Math.min(...tokens.map(Number)), Math.max(...tokens.map(Number))], at);
  return [
    variable,
    (io) => {
      const value = io.oneOf(name, options) as number;
      settle(io, variable, value);
      return value;
    },
  ];
}

export function compileField(field: FieldItem & Item, scope: Scope): Ask {
  const { name, length, domain, at } = field;
  if (domain.kind === 'letters') return compileLetters(field, domain, scope);
  const size = length && compileLength(length, scope, name, { tokens: 1 });
  const loop = size && new Loop(size.span[1]);
  const [variable, ask] =
    domain.kind === 'numbers'
      ? compileNumber(name, at, domain, loop ? new Scope(scope, loop) : scope)
      : compileOptions(name, at, domain.options);
  scope.declare(name, at, variable);
  if (!size || !loop) return ask;
  if (variable) variable.isList = true;
  return (io) => loop.run(io, size.ask(io), () => ask(io));
}
