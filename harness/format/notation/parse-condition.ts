// Chains of comparisons. A new name inside a chain is a field, as in a statement's 1 ≤ l ≤ r ≤ n.

import type { Comparator } from './arithmetic.js';
import { MIRRORED } from './arithmetic.js';
import { expression } from './parse-expression.js';
import type { Scanner } from './scanner.js';
import type { ConditionItem, Expression, Item } from './syntax.js';
import { combined, constant, partsOf } from './syntax.js';

export const COMPARATOR = /[ \t]*(<=|>=|==|!=|<|>|=|≤|≥|≠|⩽|⩾)/y;
const SPELLINGS: Record<string, Comparator> = { '=': '==', '≤': '<=', '≥': '>=', '≠': '!=', '⩽': '<=', '⩾': '>=' };
/** More names that share a place in a chain, as m does in 1<=n,m<=100. */
const MORE_NAMES = /(?:[ \t]*,[ \t]*[\p{L}_][\p{L}\p{N}_]*)+(?=[ \t]*[<>≤≥⩽⩾])/uy;
const OR = /[ \t]+or[ \t]+(?![:<>=!*])|[ \t]*\|\|[ \t]*/y;
const AND = /[ \t]+and[ \t]+(?![:<>=!*])|[ \t]*&&[ \t]*/y;
const EDGE_NAMES = ['u', 'v', 'w'];

interface Chain {
  /** Each place holds one expression, or several names. Comparator `k` stands after place `k`. */
  readonly places: Expression[][];
  readonly comparators: Comparator[];
  readonly text: string;
}

function chain(scanner: Scanner, first: Expression, at: number): Chain {
  const [places, comparators]: [Expression[][], Comparator[]] = [[[first]], []];
  for (let sign = scanner.take(COMPARATOR); sign; sign = scanner.take(COMPARATOR)) {
    comparators.push(SPELLINGS[sign[1]] ?? (sign[1] as Comparator));
    const place = [expression(scanner)];
    // After a chain that began with a name, as in a<b, b<c, the comma starts the next condition.
    const isBound = !partsOf(first).some(({ kind }) => kind === 'name');
    const mayShare =
      place[0].kind === 'name' && ((isBound && places.length === 1) || !scanner.known.has(place[0].name));
    const start = scanner.at;
    for (const name of (mayShare && scanner.take(MORE_NAMES)?.[0].matchAll(/[^\s,]+/g)) || [])
      place.push({ kind: 'name', name: name[0], at: start + name.index });
    places.push(place);
  }
  if (comparators.length === 0) scanner.fail('expected a comparison, as in x<=n');
  return { places, comparators, text: scanner.text.slice(at, scanner.at).trim() };
}

function comparison(left: Expression, comparator: Comparator, right: Expression, text: string): ConditionItem {
  const isSum = left.kind === 'call' && left.name === 'sum';
  return { kind: 'condition', isSum, left: isSum ? left.operands[0] : left, comparator, right, text };
}

/** The comparisons between neighbours, but for those that `skips`. */
const comparisonsOf = (
  { places, comparators, text }: Chain,
  skips: (side: Expression) => boolean = () => false,
): ConditionItem[] =>
  comparators.flatMap((comparator, at) =>
    places[at].flatMap((left) =>
      places[at + 1].flatMap((right) => (skips(left) || skips(right) ? [] : comparison(left, comparator, right, text))),
    ),
  );

const shifted = (bound: Expression, amount: number): Expression =>
  amount === 0
    ? bound
    : bound.kind === 'number' && typeof bound.value === 'number' && bound.value + amount >= 0
      ? constant(bound.value + amount, bound.at)
      : combined(bound, amount > 0 ? '+' : '-', Math.abs(amount));

/** Each new name is bounded by the place before it, and by the first known place after it. */
function declarations(scanner: Scanner, whole: Chain, fresh: ReadonlySet<Expression>, at: number): Item[] {
  const { places, comparators } = whole;
  const isRising = comparators[0].startsWith('<');
  if (!comparators.every((each) => (isRising ? each : MIRRORED[each]).startsWith('<')))
    scanner.fail('a chain that declares a field must point one way, as in 1<=x<=n', at);
  // Between decimals, a strict comparison is left to a condition, since no whole step says it.
  const isDecimal = places
    .flat()
    .flatMap(partsOf)
    .some((part) => part.kind === 'number' && part.places);
  const strictIn = (from: number, to: number): number =>
    isDecimal ? 0 : comparators.slice(from, to).filter((each) => each.length === 1).length;
  const [toward, inner, outer] = isRising ? ([1, 'max', 'min'] as const) : ([-1, 'min', 'max'] as const);
  const fields = places.flatMap((place, index) =>
    place.flatMap((name): Item[] => {
      if (name.kind !== 'name' || !fresh.has(name)) return [];
      if (name.name.endsWith('_i') && !scanner.isInBrackets)
        scanner.fail(`a list needs its length, as in ${name.name.slice(0, -2)}[n]:1..100`, name.at);
      const next = places.findIndex((later, other) => other > index && later.some((each) => !fresh.has(each)));
      const before = places[index - 1].reduce((left, right) => combined(left, inner, right));
      const after = places[next].filter((each) => !fresh.has(each)).reduce((a, b) => combined(a, outer, b));
      const ends = [
        shifted(before, toward * strictIn(index - 1, index)),
        shifted(after, -toward * strictIn(index, next)),
      ];
      const [min, max] = isRising ? ends : ends.reverse();
      scanner.known.add(name.name);
      return [{ kind: 'field', name: name.name, domain: { kind: 'numbers', min, max, distinct: false }, at: name.at }];
    }),
  );
  const isCovered = (side: Expression): boolean =>
    fresh.has(side) && !isDecimal && places.every((place) => new Set(place.map((each) => fresh.has(each))).size === 1);
  return [...fields, ...comparisonsOf(whole, isCovered).map((condition) => ({ ...condition, at }))];
}

/** From the first side of a comparison on. `isAfterEdges` says that u, v and w are those of a graph. */
export function conditions(scanner: Scanner, first: Expression, at: number, isAfterEdges: boolean): Item[] {
  const chains = [[chain(scanner, first, at)]];
  for (;;) {
    if (scanner.take(OR)) chains.push([]);
    else if (!scanner.take(AND)) break;
    const start = scanner.at;
    chains[chains.length - 1].push(chain(scanner, expression(scanner), start));
  }
  if (chains.length > 1) {
    const options = chains.map((all) => all.flatMap((each) => comparisonsOf(each)));
    return [{ kind: 'either', options, text: scanner.text.slice(at, scanner.at), at }];
  }
  const isNew = (side: Expression): boolean =>
    side.kind === 'name' && !scanner.known.has(side.name) && !(isAfterEdges && EDGE_NAMES.includes(side.name));
  return chains[0].flatMap((each) => {
    const fresh = new Set(each.places.slice(1, -1).flat().filter(isNew));
    return fresh.size > 0
      ? declarations(scanner, each, fresh, at)
      : comparisonsOf(each).map((condition) => ({ ...condition, at }));
  });
}
