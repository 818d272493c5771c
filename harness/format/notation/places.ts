// What i and j stand for in a condition such as a[i]<a[i+1], which is one on every place of a list.

import { latestOf } from './aggregates.js';
import type { Names } from './formula.js';
import { itemsOf, namesOf } from './formula.js';
import type { Loop } from './loop.js';
import type { Scope } from './scope.js';
import type { Expression } from './syntax.js';
import { mentions, NotationFault, offsetOf, partsOf } from './syntax.js';
import { Variable } from './variable.js';

type Holds = () => boolean;

export interface Places {
  readonly names: Names;
  /** The list whose places they run over, if the condition is not simply about the nearest repeat. */
  readonly list?: Loop;
  /** Whether the condition may name an item before the first or after the last. */
  readonly isLenient: boolean;
  /** Whether checking each item as it comes checks every place. */
  readonly isRegular: boolean;
  forAll(holds: Holds): Holds;
  /** At the place where the item that is being tried is the last that the condition names. */
  forLatest(holds: Holds): Holds;
}

export function placesOf(sides: readonly Expression[], scope: Scope): Places {
  const parts = sides.flatMap(partsOf);
  const free = ['i', 'j'].filter((name) => !scope.has(name));
  const isFree = (index: Expression): boolean => free.some((name) => mentions(index, name));
  const indexed = parts.flatMap((part) =>
    part.kind === 'item' && part.indices.some(isFree)
      ? [{ ...part, variable: itemsOf(scope.findList(part.name, part.at)) }]
      : [],
  );
  for (const { name, variable, indices, at } of indexed)
    if (scope.isRunning(variable) && (offsetOf(indices[0]) ?? 0) > 0)
      throw new NotationFault(
        `a later ${name} is not known here. Look back instead, as in ${name}[i-1]<${name}[i]`,
        at,
      );
  const bare = parts.flatMap((part) =>
    part.kind === 'name' && scope.has(part.name) ? [scope.find(part.name, part.at)] : [],
  );
  const candidates = [
    ...indexed.map(({ variable }) => variable),
    // In a repeat, i beside the bare name of a list is the repeat's.
    ...(scope.nearestLoop || !sides.some(isFree) ? [] : bare.filter(({ isList }) => isList)),
  ].filter((variable) => variable.list && scope.holds(variable) && !scope.isRunning(variable));
  if (candidates.length === 0) {
    const same = (holds: Holds): Holds => holds;
    const isLenient = indexed.length > 0;
    return { names: namesOf(scope), isLenient, isRegular: true, forAll: same, forLatest: same };
  }

  const subject = latestOf(candidates);
  const list = subject.list as Loop;
  const own = parts.flatMap((part) =>
    part.kind === 'item' && itemsOf(scope.findList(part.name, part.at)).list === list ? [part.indices] : [],
  );
  const isGrid = list.kind === 'grid';
  const [i, j] = ['i', 'j'].map((name) => new Variable(name, [1, list.most], -1, scope));
  const offsets = own.map((indices) =>
    indices.map((index, side) => (mentions(index, 'ij'[side]) ? offsetOf(index) : undefined) ?? Number.NaN),
  );
  const isRegular = !offsets.flat().some(Number.isNaN);
  const [down = 0, across = 0] =
    offsets.filter((each) => !each.some(Number.isNaN)).sort((a, b) => b[0] - a[0] || b[1] - a[1])[0] ?? [];
  const moveTo = (place: number): void => {
    const { columns = 1 } = list;
    i.value = isGrid ? Math.floor(place / columns) + 1 : place + 1;
    j.value = (place % columns) + 1;
  };
  subject.keepItems();
  return {
    names: {
      scope,
      find: (name, at) =>
        !free.includes(name) ? scope.find(name, at) : name === 'i' ? i : isGrid ? j : scope.find(name, at),
    },
    list,
    isLenient: true,
    isRegular,
    forAll: (holds) => () =>
      subject.items.every((value, place) => {
        moveTo(place);
        subject.value = value;
        return holds();
      }),
    forLatest: (holds) => () => {
      moveTo(list.place - 1);
      i.value = (i.value as number) - down;
      j.value = (j.value as number) - across;
      return holds();
    },
  };
}
