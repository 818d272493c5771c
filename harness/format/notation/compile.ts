// Turns the notation into an ordinary format.

import { UserError } from '../../base/errors.js';
import type { Format } from '../io.js';
import type { Source, Unit } from '../source.js';
import type { Comparator } from './arithmetic.js';
import { compileCondition } from './conditions.js';
import { asOptions, compileField, lettersWithOnce } from './fields.js';
import { compileLength, statedLength } from './lengths.js';
import { parseNotation } from './parse.js';
import type { Variable } from './scope.js';
import { Loop, Scope } from './scope.js';
import type { Expression, GraphItem, Item, RepeatItem } from './syntax.js';
import { combined, NotationFault } from './syntax.js';

const LONGEST_NOTATION = 4000;
const SHOWN_AROUND = 50;

/** The input as a solver gets it. A field in a repeat is a list, with one value for each time round. */
export type NotationValue = Record<string, unknown>;

/** One input being read or written. */
interface Run {
  readonly io: Source;
  readonly values: Map<string, unknown>;
  isLineOpen: boolean;
}
type Step = (run: Run) => void;

function endLine(run: Run): void {
  if (run.isLineOpen) run.io.endLine();
  run.isLineOpen = false;
}

/** How many tokens or lines one time round takes, for a repeat whose count the input does not state. */
function unitOf({ body, isInline, at }: RepeatItem & Item): Unit {
  const parts = body.filter(({ kind }) => kind !== 'condition');
  const isToken = (item: Item): boolean =>
    item.kind === 'literal' ||
    (item.kind === 'field' && !item.rows && (!item.length || item.domain.kind === 'letters'));
  const isOnOneLine = (item: Item): boolean =>
    item.kind === 'choice'
      ? item.kinds.every((kind) => kind.body.every(isOnOneLine))
      : item.kind === 'repeat'
        ? item.isInline
        : item.kind !== 'graph' && !(item.kind === 'field' && item.rows) && item.kind !== 'line end';
  if (isInline && parts.every(isToken)) return { tokens: parts.length };
  if (!isInline && parts.every((item) => item.kind === 'line end' || isOnOneLine(item)))
    return {
      lines: parts.filter(
        ({ kind }, place) => kind !== 'line end' && (parts[place + 1]?.kind ?? 'line end') === 'line end',
      ).length,
    };
  throw new NotationFault(
    `with no stated count, each time round must have the same number of ${isInline ? 'tokens' : 'lines'}`,
    at,
  );
}

/** Rows of one width are a grid, which has shapes of its own. */
function compileGrid({ body, length, isInline, at }: RepeatItem & Item, scope: Scope): Step | undefined {
  const [row] = body;
  if (isInline || body.length > 1 || row.kind !== 'field' || row.rows || row.domain.kind !== 'letters')
    return undefined;
  const { name, domain } = row;
  if (!row.length || 'min' in row.length || domain.alphabets.length > 1) return undefined;
  const rows = compileLength(length, scope, `the rows of ${name}`, { lines: 1 });
  const inner = new Scope(scope, new Loop(rows.span[1]));
  const columns = statedLength(row.length, inner);
  if (inner.formula(row.length).variables.includes(inner.loop?.index as Variable)) return undefined;
  inner.declare(name, at);
  return (run) => {
    const { io, values } = run;
    endLine(run);
    const [height, width] = [rows.ask(io), columns.ask(io)];
    if (!domain.once) return void values.set(name, io.grid(name, height, width, domain.alphabets[0]));
    const letter = lettersWithOnce(io, name, domain, height.value * width.value);
    values.set(
      name,
      io.repeat(height, () => {
        const text = io.token(() => io.repeat(width, letter).join(''));
        io.endLine();
        return text;
      }),
    );
  };
}

function compileRepeat(repeat: RepeatItem & Item, scope: Scope): Step {
  const { length, isInline } = repeat;
  const size =
    'min' in length
      ? compileLength(length, scope, scope.freeName('the repeats'), unitOf(repeat))
      : statedLength(length, scope);
  const loop = new Loop(size.span[1]);
  const inner = new Scope(scope, loop);
  const body = compileItems(repeat.body, inner);
  const names = [...inner.names];
  return (run) => {
    const { io, values } = run;
    const columns = names.map((): unknown[] => []);
    if (!isInline) endLine(run);
    loop.run(io, size.ask(io), () => {
      body(run);
      if (!isInline) endLine(run);
      for (let at = 0; at < names.length; at++) {
        columns[at].push(values.get(names[at]));
        values.set(names[at], undefined);
      }
    });
    for (const [at, name] of names.entries()) values.set(name, columns[at]);
  };
}

function compileGraph({ vertices, edges, options, weight, at }: GraphItem & Item, scope: Scope): Step {
  const [order, size] = [statedLength(vertices, scope), edges && statedLength(edges, scope)];
  const weights = weight && [scope.formula(weight.min), scope.formula(weight.max)];
  if (weights?.some(({ span, places }) => places > 0 || !span.every(Number.isSafeInteger)))
    throw new NotationFault('a weight must be a whole number below 2^53', weight?.min.at ?? at);
  const pairs = combined(vertices, '*', combined(vertices, '-', 1));
  const limits: [Comparator, Expression | false | undefined, string][] = [
    [
      '<=',
      options.simple !== false && (options.directed && !options.acyclic ? pairs : combined(pairs, '/', 2)),
      'the most edges of a simple graph',
    ],
    ['>=', options.connected && combined(vertices, '-', 1), 'the fewest edges of a connected graph'],
  ];
  const checks = limits.flatMap(([comparator, right, text]) =>
    edges?.kind === 'name' && right
      ? [
          compileCondition(
            {
              kind: 'condition',
              isSum: false,
              left: edges,
              comparator,
              right,
              text: `${edges.name} ${comparator} ${text}`,
            },
            scope,
          ),
        ]
      : [],
  );
  const names = (weight ? ['u', 'v', 'w'] : ['u', 'v']).map((name) => scope.freeName(name));
  scope.reserve(names);
  return (run) => {
    const { io, values } = run;
    endLine(run);
    for (const check of checks) check(io);
    const weighted = { weight: weights && ([Number(weights[0].evaluate()), Number(weights[1].evaluate())] as const) };
    const all = size
      ? io.graph(order.ask(io), size.ask(io), { ...options, ...weighted })
      : io.tree(order.ask(io), weighted);
    for (const [place, name] of names.entries())
      values.set(
        name,
        all.map((edge) => edge[(['from', 'to', 'weight'] as const)[place]]),
      );
  };
}

function compileItem(item: Item, scope: Scope): Step {
  switch (item.kind) {
    case 'line end':
      return endLine;
    case 'literal':
      return (run) => {
        run.io.literal(item.token);
        run.isLineOpen = true;
      };
    case 'field': {
      if (item.rows) {
        const body = [{ ...item, rows: undefined }];
        return compileItem({ kind: 'repeat', length: item.rows, body, isInline: false, at: item.at }, scope);
      }
      const name = item.name || scope.freeName('p');
      const ask = compileField({ ...item, name }, scope);
      return (run) => {
        run.values.set(name, ask(run.io));
        run.isLineOpen = true;
      };
    }
    case 'choice': {
      const name = scope.freeName('kind');
      scope.reserve([name]);
      const options = asOptions(item.kinds.map(({ token }) => token));
      const bodies = item.kinds.map(({ body }) => compileItems(body, new Scope(scope)));
      return (run) => {
        const kind = run.io.oneOf(name, options);
        run.values.set(name, kind);
        run.isLineOpen = true;
        bodies[options.indexOf(kind)](run);
      };
    }
    case 'condition': {
      const check = compileCondition(item, scope);
      return ({ io }) => check(io);
    }
    case 'repeat':
      return compileGrid(item, scope) ?? compileRepeat(item, scope);
    case 'graph':
      return compileGraph(item, scope);
  }
}

function compileItems(items: readonly Item[], scope: Scope): Step {
  const steps = items.map((item) => compileItem(item, scope));
  return (run) => {
    for (const reset of scope.resets) reset();
    for (const step of steps) step(run);
  };
}

export function formatOfItems(items: readonly Item[]): Format<NotationValue> {
  const all = compileItems(items, new Scope());
  return (io) => {
    const run = { io: io as Source, values: new Map<string, unknown>(), isLineOpen: false };
    all(run);
    endLine(run);
    return Object.fromEntries(run.values);
  };
}

function pointedAt(text: string, { message, at }: NotationFault): string {
  const lines = text.slice(0, at).split('\n');
  const before = lines[lines.length - 1];
  const place = `${text.includes('\n') ? `line ${lines.length}, ` : ''}column ${[...before].length + 1}`;
  const shown = before.slice(-SHOWN_AROUND).replaceAll('\t', ' ');
  return `${place}: ${message}\n  ${shown}${text.slice(at, at + SHOWN_AROUND).split('\n')[0]}\n  ${' '.repeat([...shown].length)}^`;
}

/** Throws `UserError`, pointing at the column. `source` says where the text was given. */
export function compileNotation(text: string, source = 'the format'): Format<NotationValue> {
  if (text.length > LONGEST_NOTATION)
    throw new UserError(`${source} is longer than the limit of ${LONGEST_NOTATION} characters`);
  try {
    return formatOfItems(parseNotation(text));
  } catch (error) {
    throw error instanceof NotationFault ? new UserError(`${source}, ${pointedAt(text, error)}`) : error;
  }
}
