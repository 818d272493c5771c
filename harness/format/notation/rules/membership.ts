// A value that was, or was not, given earlier.

import { itemsOf } from '../formula.js';
import type { Undo } from '../journal.js';
import type { Scope } from '../scope.js';
import type { Value, Variable } from '../variable.js';
import type { Call, Rule } from './call.js';

/** How many of the values are offered in place of a refused one, since other restrictions may refuse them too. */
const MOST_OFFERED = 200;

/** The values that a field has given, less those that `from` has taken out. */
class Pool {
  /** In no order, with repeats. */
  values: Value[] = [];
  private places = new Map<Value, number[]>();
  /** The values as a set for writers to skip. */
  given = new Set();

  clear(): void {
    this.values = [];
    this.places = new Map();
    this.given = new Set();
  }

  has(value: Value): boolean {
    return this.places.has(value);
  }

  add(value: Value): Undo {
    const places = this.places.get(value) ?? [];
    this.places.set(value, places);
    places.push(this.values.push(value) - 1);
    this.given.add(value);
    return () => this.remove(value);
  }

  remove(value: Value): Undo {
    const { values } = this;
    const places = this.places.get(value);
    // The ends in a sketch of edges are taken unchecked.
    if (!places) return () => {};
    const [place, moved] = [places.pop() as number, values.pop() as Value];
    if (place < values.length) {
      const others = this.places.get(moved) as number[];
      others[others.lastIndexOf(values.length)] = place;
      values[place] = moved;
    }
    if (places.length === 0) {
      this.places.delete(value);
      this.given.delete(value);
    }
    return () => this.add(value);
  }
}

/** Rules on one field's values share a pool, so that what one takes out the others miss. */
const pools = new WeakMap<object, Map<Variable, Pool>>();

function poolOf(source: Variable, scope: Scope): Pool {
  const extent = scope.extentOf(source);
  const shared = pools.get(extent) ?? new Map<Variable, Pool>();
  pools.set(extent, shared);
  const known = shared.get(source);
  if (known) return known;
  const pool = new Pool();
  shared.set(source, pool);
  extent.push(() => pool.clear());
  source.listeners.push(() => pool.add(source.value));
  return pool;
}

/** In `x not in x`, the second x is a field of that name in another kind of query, if there is one. */
function sourceOf(call: Call, subject: Variable): Variable {
  const [, named] = call.operands;
  const other = named.kind === 'name' ? call.scope.allNamed(named.name, subject).at(-1) : undefined;
  const isSibling = other && (call.field(1) !== subject || other.list === subject.list);
  const source = isSibling ? other : call.field(1);
  const items = subject.kind === 'letter' ? itemsOf(source) : source;
  if ((items.kind === 'number') !== (subject.kind === 'number'))
    call.fail(`${subject.name} and ${source.name} must both hold numbers, or both letters`);
  if (items.at > subject.at) call.fail(`${source.name} must come before ${subject.name} in the input`);
  return items;
}

export const membership = (name: 'in' | 'not in' | 'from'): Rule => ({
  example: `x ${name} a`,
  operands: [2, 2],
  isOnWords: true,
  compile(call) {
    const subject = call.subject();
    const source = sourceOf(call, subject);
    if (source === subject && name !== 'not in')
      call.fail(`the first ${subject.name} has no earlier one, so name another field`);
    const pool = poolOf(source, call.scope);
    const text = `${call.text} must hold`;
    call.scope.mayDeadEnd();
    if (name === 'not in') {
      subject.restrictions.push({ holds: () => !pool.has(subject.value), remembers: true, text });
      if (subject.places === 0) subject.avoid ??= () => pool.given as Set<number>;
      return;
    }
    // The refused value picks the place, so that the field's own rule decides which of the values come up.
    function* suggest(refused: Value): Iterable<Value> {
      const { values } = pool;
      const seed =
        typeof refused === 'string'
          ? [...refused].reduce((sum, letter) => sum + letter.charCodeAt(0), 0)
          : Number(refused);
      const start = Math.floor(Math.abs(seed) % values.length);
      for (let at = 0; at < Math.min(values.length, MOST_OFFERED); at++) yield values[(start + at) % values.length];
    }
    subject.restrictions.push({
      holds: () => pool.has(subject.value),
      remembers: true,
      text,
      suggest,
      isExhaustive: true,
    });
    if (name === 'from') subject.listeners.push(() => pool.remove(subject.value));
  },
});
