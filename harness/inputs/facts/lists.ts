// What holds among the items of one list, or the rows of one repeat.

import { chanceOf, type Fact, luckOf, valueText } from './fact.js';
import { isWhole, loneValue, numbersIn, type Run, type SeenField, sightingsOf, tokensIn } from './seen.js';

const isUnique = (keys: readonly string[]): boolean => new Set(keys).size === keys.length;

/** The luck that no two items of a run are the same, where people choose among about `range` values and avoid ties. */
const luckOfNoTies = (runs: readonly Run[], range: number): number =>
  runs.reduce(
    (luck, { sightings: { length } }) => luck * Math.max(0.25, Math.exp((-length * (length - 1)) / (3 * range))),
    1,
  );

function isPermutation(field: SeenField): boolean {
  const lists = isWhole(field) ? field.runs.map(numbersIn) : [];
  const turns = (list: number[]): boolean =>
    list.some((value, at) => at > 1 && (value - list[at - 1]) * (list[at - 1] - list[at - 2]) < 0);
  return (
    lists.some(turns) &&
    lists.every((list) => Math.max(...list) - Math.min(...list) + 1 === list.length && Math.min(...list) <= 1)
  );
}

function distinctFact(field: SeenField): Fact[] {
  const { name, runs, isAsked, shape, item } = field;
  if (!runs.every((run) => isUnique(tokensIn(run))) || field.isCount) return [];
  const values = sightingsOf(field).map(({ token }) => Number(token));
  const range = isWhole(field) ? Math.max(...values) - Math.min(...values) + 2 : 30;
  const prior = isAsked
    ? 0.015
    : isPermutation(field)
      ? 0.4
      : item.domain.kind === 'letters'
        ? 0.2
        : shape === 'column'
          ? 0.08
          : 0.09;
  return [
    {
      rule: `distinct(${name})`,
      claim: `${name} may hold a value twice`,
      chance: chanceOf(prior, luckOfNoTies(runs, range)),
    },
  ];
}

function orderFacts(field: SeenField): Fact[] {
  const { name, isAsked } = field;
  const lists = field.runs.map(numbersIn);
  const keeps = (sign: number): boolean =>
    lists.every((list) => list.every((value, at) => at === 0 || sign * (value - list[at - 1]) >= 0));
  if (keeps(1) === keeps(-1)) return [];
  // People write short lists in order for no reason, and 1 2 3 most of all.
  const luck = lists.reduce((product, list) => {
    const kinds = new Set(list).size;
    const isCounting = Math.abs((list.at(-1) ?? 0) - list[0]) + 1 === kinds;
    return product * (kinds < 2 ? 1 : kinds === 2 ? 0.7 : isCounting ? 0.5 : kinds === 3 ? 0.35 : 0.18);
  }, 1);
  return keeps(1)
    ? [
        {
          rule: `sorted(${name})`,
          claim: `${name} may be out of order`,
          chance: chanceOf(isAsked ? 0.008 : 0.035, luck),
        },
      ]
    : [{ rule: `descending(${name})`, claim: `${name} may rise`, chance: chanceOf(isAsked ? 0.002 : 0.008, luck) }];
}

function placeFacts(field: SeenField): Fact[] {
  const { name } = field;
  const all = sightingsOf(field).map(({ token, place }) => [Number(token), place]);
  const always = (holds: (value: number, place: number) => boolean): boolean => all.every(([a, b]) => holds(a, b));
  const luck = luckOf(0.75, new Set(all.filter(([value]) => value > 1).map(String)).size);
  if (always((value, place) => value === place))
    return [{ rule: `${name}==i`, claim: `${name} may differ from its place`, chance: chanceOf(0.05, luck) }];
  const most = Math.max(...all.map(([value]) => value));
  const facts: Fact[] = [];
  for (const [text, shift] of [
    ['i', 0],
    ['i-1', 1],
  ] as const)
    if (most > 1 && always((value, place) => value <= place - shift && value >= -1))
      facts.push({
        rule: `${name}<=${text}`,
        claim: `${name} may be ${shift ? 'its own place' : 'more than its place'}`,
        chance: chanceOf(shift ? 0.1 : 0.11, most > 2 ? luck : 2),
        topic: `${name} place`,
        bound: { name, side: 'max', text },
      });
  for (const root of [-1, 0])
    if (most > 1 && field.runs.every((run) => numbersIn(run).filter((value) => value === root).length === 1))
      facts.push({
        rule: `${name}:${root}..${field.lengthText}${root ? '-1' : ''} parents(${name},${root})`,
        claim: `${name} may be other than the parents in a tree`,
        chance: chanceOf(root ? 0.5 : 0.1, luckOf(0.3, field.runs.length)),
      });
  const isIndex = field.runs.every((run) => numbersIn(run).every((value) => value <= run.sightings.length));
  if (isIndex && most > 2 && always((value, place) => value !== place))
    facts.push({
      rule: `${name}!=i`,
      claim: `${name} may be its own place`,
      chance: chanceOf(0.06, luckOf(0.4, field.runs.length)),
    });
  return facts;
}

function endFacts(field: SeenField): Fact[] {
  const { name, runs, lengthText } = field;
  return (['first', 'last'] as const).flatMap((end) => {
    const ends = new Set(runs.map((run) => tokensIn(run).at(end === 'first' ? 0 : -1)));
    const [token = ''] = ends;
    if (ends.size > 1 || !/^(-1|0|1)$/.test(token) || !lengthText) return [];
    const all = sightingsOf(field);
    const others = all.filter((each) => each.token === token).length - runs.length;
    const isOnly = others === 0 && token !== '1';
    return {
      rule: `${name}[${end === 'first' ? 1 : lengthText}]==${valueText(field, token)}`,
      claim: `the ${end} of ${name} may be other than ${token}`,
      chance: chanceOf(
        isOnly ? 0.15 : end === 'first' ? 0.012 : 0.005,
        luckOf(token === '1' ? 0.7 : 0.45, runs.length),
      ),
    };
  });
}

/** Points and edges: the first two columns of a repeat, and any two that stand together later. */
function pairFacts(field: SeenField): Fact[] {
  const row = field.earlier.filter((other) => other.block === field.block && other.shape === 'column');
  const before = row.at(-1);
  if (!before || row.length % 2 === 0 || !isWhole(field) || !isWhole(before)) return [];
  const pairs = field.runs.map(({ sightings }) =>
    sightings.map(({ token, around }) => [loneValue(around, before), Number(token)]),
  );
  if (!pairs.every((run) => isUnique(run.map(String)))) return [];
  const [x, y] = [before.name, field.name];
  const prior = field.isAsked ? 0.03 : row.length === 1 ? 0.2 : 0.04;
  const isAlone = row.length === 1 && !field.isAsked;
  const corners = pairs.reduce((sum, { length }) => sum + Math.max(0, length - 3), 0);
  const isEdges = pairs.every(
    (run) => isUnique(run.map((pair) => String(pair.toSorted()))) && run.every(([u, v]) => u !== v),
  );
  return [
    {
      rule: `distinct(${x},${y})`,
      claim: `two lines may have the same ${x} and ${y}`,
      chance: chanceOf(prior, luckOf(0.85, field.runs.length)),
    },
    ...(isEdges && isAlone
      ? [{ rule: `unordered(${x},${y})`, claim: `a pair of ${x} and ${y} may come again, turned round`, chance: 0.05 }]
      : []),
    ...(isAlone && corners > 0
      ? [
          {
            rule: `polygon(${x},${y})`,
            claim: `the points may be no simple polygon`,
            chance: chanceOf(0.05, luckOf(0.6, corners)),
          },
        ]
      : []),
  ];
}

/** Two lists of one length, item by item. */
function itemwiseFacts(field: SeenField): Fact[] {
  const { name, runs } = field;
  const twins = field.earlier.filter(
    (other) => other.shape === 'list' && other.lengthText === field.lengthText && isWhole(other),
  );
  return twins.flatMap(({ name: other }) => {
    const gaps = sightingsOf(field).map(
      ({ token, place, around }) => Number(token) - Number(around[other]?.[place - 1]),
    );
    const isShuffled = runs.every((run) => String(tokensIn(run).sort()) === String(run.around[other]?.toSorted()));
    const options = [
      [
        gaps.every((gap) => gap >= 0),
        `${name}>=${other}[i]`,
        `an item of ${name} may be less than that of ${other}`,
        0.04,
      ],
      [
        gaps.every((gap) => gap <= 0),
        `${name}<=${other}[i]`,
        `an item of ${name} may be more than that of ${other}`,
        0.03,
      ],
      [isShuffled, `${name} in ${other}`, `${name} may hold what ${other} does not`, 0.1],
    ] as const;
    return options
      .filter(([holds]) => holds)
      .map(([, rule, claim, prior]) => ({ rule, claim, chance: chanceOf(prior, luckOf(0.75, gaps.length)) }));
  });
}

export function listFacts(field: SeenField): Fact[] {
  const { shape, runs } = field;
  if (shape === 'lone' || runs.every(({ sightings }) => sightings.length < 2)) return [];
  if (shape === 'grid' || !isWhole(field))
    return field.item.rows && field.item.domain.kind === 'letters' ? [] : distinctFact(field);
  return [
    ...distinctFact(field),
    ...orderFacts(field),
    ...placeFacts(field),
    ...(shape === 'column' ? pairFacts(field) : [...endFacts(field), ...itemwiseFacts(field)]),
  ];
}
