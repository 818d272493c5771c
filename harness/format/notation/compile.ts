// Turns the notation into an ordinary format.

import { UserError } from '../../base/errors.js';
import type { Format } from '../io.js';
import type { Ending, Source } from '../source.js';
import { compileCondition } from './conditions.js';
import { compileGraph } from './edges.js';
import { endingOf, requireInline, requireLastOnLine, tailOf, tokensIn } from './endings.js';
import type { Field } from './fields.js';
import { compileField, compileGrid, compileOptions } from './fields.js';
import { compileLength, statedLength } from './lengths.js';
import { Loop } from './loop.js';
import { parseNotation } from './parse.js';
import { asRepeat, gridOf } from './rows.js';
import { compileRule } from './rules/index.js';
import { Scope } from './scope.js';
import type { Item, RepeatItem } from './syntax.js';
import { NotationFault } from './syntax.js';

const LONGEST_NOTATION = 4000;
const SHOWN_AROUND = 50;

/** The input as a solver gets it. A field in a repeat is a list, with one value for each time round. */
export type NotationValue = Record<string, unknown>;

/** One input being read or written. */
interface Run {
  readonly io: Source;
  isLineOpen: boolean;
}
type Step = (run: Run) => void;

function endLine(run: Run): void {
  if (run.isLineOpen) run.io.endLine();
  run.isLineOpen = false;
}

function compileRepeat(repeat: RepeatItem & Item, scope: Scope, following: readonly Item[]): Step {
  const { length, isInline, at } = repeat;
  if (isInline) requireInline(repeat.body);
  let ending: Ending | undefined;
  let size: ReturnType<typeof statedLength>;
  if (!('min' in length)) size = statedLength(length, scope);
  else {
    const tail = isInline ? tailOf(following) : undefined;
    ending = tail ? tail.ending : endingOf(repeat.body, following, scope.isOutermost, at);
    const unit = tail ? { tokens: tokensIn(repeat.body, at), spare: tail.spare } : (ending as Ending);
    size = compileLength(length, scope, scope.freeName('the repeats'), at, unit);
  }
  const loop = new Loop(scope, size.span[1], 'repeat');
  const sentinel = ending?.sentinel.length ? ending : undefined;
  loop.statedLength = 'min' in length ? undefined : length;
  loop.retries = sentinel !== undefined;
  const inner = new Scope(scope, loop);
  const body = compileItems(repeat.body, inner);
  const slots = inner.namedSlots;
  return (run) => {
    const { io } = run;
    if (!isInline) endLine(run);
    const columns = slots.map((): unknown[] => []);
    const round = (): void => {
      // A round that is drawn again must not see what the first try left.
      for (const slot of slots) slot.value = undefined;
      if (!isInline) run.isLineOpen = false;
      body(run);
      if (!isInline) endLine(run);
      for (let at = 0; at < slots.length; at++) columns[at][loop.place - 1] = slots[at].value;
    };
    loop.run(io, size.ask(io), sentinel ? () => io.unlike(sentinel, round) : round);
    for (let at = 0; at < slots.length; at++) slots[at].value = columns[at];
  };
}

function compileOneField(item: Field, scope: Scope, following: readonly Item[]): Step {
  const name = item.name || scope.freeName('p');
  const { rows, length, domain } = item;
  scope.reserve(name);
  const slot = scope.slotOf(name);
  if (rows && length && !('min' in length)) {
    const ask = compileGrid({ ...item, rows, length }, scope);
    return (run) => {
      endLine(run);
      slot.value = ask(run.io);
    };
  }
  const isOpen = length && 'min' in length && domain.kind !== 'letters';
  const ask = compileField({ ...item, name }, scope, isOpen ? tailOf(following) : undefined);
  requireLastOnLine(item, following);
  return (run) => {
    slot.value = ask(run.io);
    run.isLineOpen = true;
  };
}

function compileChoice({ kinds, at }: Item & { kind: 'choice' }, scope: Scope): Step {
  const name = scope.freeName('kind');
  scope.reserve(name);
  const slot = scope.slotOf(name);
  const [variable, ask] = compileOptions(
    name,
    at,
    kinds.map(({ token }) => token),
    scope,
  );
  for (const each of new Set(['kind', name])) scope.declare(each, variable, { yields: true });
  const bodies = kinds.map(({ body }) => compileItems(body, new Scope(scope)));
  return (run) => {
    const kind = ask(run.io);
    slot.value = kind;
    run.isLineOpen = true;
    bodies[variable.options?.indexOf(kind) ?? 0](run);
  };
}

/** `following` are the items after it in its brackets. A rule has no step: it works through its fields. */
function compileItem(item: Item, scope: Scope, following: readonly Item[]): Step | undefined {
  switch (item.kind) {
    case 'line end':
      return endLine;
    case 'blank':
      return (run) => {
        endLine(run);
        run.io.endLine();
      };
    case 'literal':
      return (run) => {
        run.io.literal(item.token);
        run.isLineOpen = true;
      };
    case 'field': {
      const repeat = asRepeat(item, scope, following);
      return repeat ? compileRepeat(repeat, scope, following) : compileOneField(item, scope, following);
    }
    case 'choice':
      return compileChoice(item, scope);
    case 'condition':
    case 'either': {
      const check = compileCondition(item, scope);
      return ({ io }) => check(io);
    }
    case 'rule':
      compileRule(item, scope);
      return undefined;
    case 'repeat': {
      const [grid, ...rules] = gridOf(item, scope, following) ?? [];
      if (!grid) return compileRepeat(item, scope, following);
      const step = compileOneField(grid as Field, scope, following);
      for (const rule of rules) compileItem(rule, scope, []);
      return step;
    }
    case 'graph': {
      const ask = compileGraph(item, scope);
      return (run) => {
        endLine(run);
        ask(run.io);
      };
    }
  }
}

function compileItems(items: readonly Item[], scope: Scope): Step {
  const steps = items.flatMap((item, at) => compileItem(item, scope, items.slice(at + 1)) ?? []);
  return (run) => {
    for (const reset of scope.resets) reset();
    for (const step of steps) step(run);
  };
}

export function formatOfItems(items: readonly Item[]): Format<NotationValue> {
  const scope = new Scope();
  const all = compileItems(items, scope);
  const slots = scope.namedSlots;
  return (io) => {
    const run = { io: io as Source, isLineOpen: false };
    try {
      all(run);
      endLine(run);
      return Object.fromEntries(
        slots.filter(({ value }) => value !== undefined).map(({ name, value }) => [name, value]),
      );
    } finally {
      for (const slot of slots) slot.value = undefined;
    }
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
