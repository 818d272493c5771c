// How a number stands to those before it.

import { chanceOf, type Fact, luckOf } from './fact.js';
import { isWhole, loneValue, numbersIn, type SeenField, sightingsOf } from './seen.js';

/** A field that never comes within this factor of another has another scale, and is hardly bound by it. */
const SAME_SCALE = 4;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const isInRow = (field: SeenField, other: SeenField): boolean =>
  field.block === other.block && other.shape === 'column';

/** Whether the other has one value wherever the field has one. */
const isOneFor = (field: SeenField, other: SeenField): boolean =>
  other.shape === 'lone' || (other.shape === 'column' && field.block === other.block);

/** How often statements have `field <= other`, and `field >= other`. */
function priorsOf(field: SeenField, other: SeenField): [atMost: number, atLeast: number] {
  const back = field.earlier.length - field.earlier.indexOf(other);
  const isPair = field.block === other.block && field.shape === other.shape;
  if (isPair && field.shape === 'column')
    return [back === 1 ? 0.025 : 0.012, back === 1 ? 0.14 : back === 2 ? 0.09 : 0.02];
  if (isPair && field.isCount && other.isCount) return [0.05, 0.02];
  if (field.isCount) return [0.07, 0.01];
  if (field.shape === 'lone') return other.isCount ? [0.22, 0.012] : [0.06, back === 1 ? 0.07 : 0.02];
  if (field.shape === 'grid') return [other.isCount ? 0.01 : 0.02, 0.003];
  if (!other.isCount) return [0.16, 0.003];
  return [field.lengthText === other.name ? 0.06 : 0.14, 0.003];
}

function comparisons(field: SeenField, other: SeenField): Fact[] {
  const [{ name }, than] = [field, other.name];
  const pairs = sightingsOf(field).map(({ token, around }) => [Number(token), loneValue(around, other)]);
  const always = (holds: (value: number, bound: number) => boolean): boolean => pairs.every(([a, b]) => holds(a, b));
  const isRowwise = isInRow(field, other) || field.shape === 'lone';
  const tries = new Set(pairs.map((pair) => String(isRowwise ? pair : pair[1]))).size;
  const [atMost, atLeast] = priorsOf(field, other);
  const facts: Fact[] = [];
  const add = (sign: '<' | '>', prior: number, isNear: boolean): void => {
    const side = sign === '<' ? 'max' : 'min';
    const touches = !isRowwise && new Set(pairs.filter(([a, b]) => a === b || a === b - 1).map(([, b]) => b)).size;
    const luck = luckOf(0.55, tries) * (touches ? luckOf(0.3, touches) : 1);
    const chance = chanceOf(isNear ? prior : prior / 8, luck);
    const topic = `${name} ${than}`;
    facts.push({
      rule: `${name}${sign}=${than}`,
      claim: `${name} may be ${sign === '<' ? 'more' : 'less'} than ${than}`,
      chance,
      topic,
      bound: { name, side, text: than },
    });
    const isFromZero = sign === '<' && pairs.some(([value]) => value === 0);
    if (always((a, b) => a !== b))
      facts.push({
        rule: `${name}${sign}${than}`,
        claim: `${name} may equal ${than}`,
        implies: `${name}${sign}=${than}`,
        chance:
          0.99 * chance * chanceOf(isFromZero ? 0.5 : isInRow(field, other) ? 0.4 : 0.1, luckOf(0.85, pairs.length)),
        topic,
        bound: { name, side, text: `${than}${sign === '<' ? '-' : '+'}1` },
      });
  };
  const isNear = (a: number, b: number): boolean => SAME_SCALE * (Math.abs(a) + 1) >= Math.abs(b) + 1;
  if (always((a, b) => a <= b))
    add(
      '<',
      atMost,
      pairs.some(([a, b]) => isNear(a, b)),
    );
  if (always((a, b) => a >= b))
    add(
      '>',
      atLeast,
      pairs.some(([a, b]) => isNear(b, a)),
    );
  const isNeighbour = field.block === other.block && field.shape === other.shape && !field.isCount && !other.isCount;
  if (facts.length === 0 && isNeighbour && always((a, b) => a !== b)) {
    const most = Math.max(...pairs.flat());
    const prior = field.earlier.at(-1) === other ? 0.08 : 0.02;
    facts.push({
      rule: `${name}!=${than}`,
      claim: `${name} may equal ${than}`,
      chance: chanceOf(prior, (1 - Math.min(0.4, 1.5 / most)) ** tries),
    });
  }
  return facts;
}

/** Bounds such as `2*n` and `n*m`, for a field that passes every count alone. */
function formulas(field: SeenField, counts: readonly SeenField[]): Fact[] {
  const sightings = sightingsOf(field);
  const options = counts.flatMap((a, at): [string, SeenField, (n: number, m: number) => number, SeenField][] => [
    [`2*${a.name}`, a, (n) => 2 * n, a],
    [`${a.name}*${a.name}`, a, (n) => n * n, a],
    ...counts
      .slice(at + 1)
      .map((b): [string, SeenField, (n: number, m: number) => number, SeenField] => [
        `${a.name}*${b.name}`,
        a,
        (n, m) => n * m,
        b,
      ]),
  ]);
  return options.flatMap(([text, a, formula, b]) => {
    const pairs = sightings.map(({ token, around }) => [
      Number(token),
      formula(loneValue(around, a), loneValue(around, b)),
    ]);
    const isNews = sightings.some(
      ({ token, around }) => Number(token) > Math.max(loneValue(around, a), loneValue(around, b)),
    );
    if (!pairs.every(([value, bound]) => value <= bound) || (!isNews && (a === b || field.shape !== 'lone'))) return [];
    const touches = new Set(pairs.filter(([value, bound]) => value === bound).map(String)).size;
    const chance = chanceOf(a === b ? 0.006 : 0.03, luckOf(0.7, field.runs.length) * luckOf(0.2, touches));
    const { name } = field;
    return [
      {
        rule: `${name}<=${text}`,
        claim: `${name} may be more than ${text}`,
        chance,
        bound: { name, side: 'max', text },
      },
    ];
  });
}

/** How the whole of a list stands to a lone number, before it or after it. */
function totals(list: SeenField, lone: SeenField): Fact[] {
  const { name } = list;
  const runs = list.runs.map((run) => ({ values: numbersIn(run), bound: loneValue(run.around, lone) }));
  if (runs.every(({ values }) => values.length < 2)) return [];
  const always = (holds: (values: number[], bound: number) => boolean): boolean =>
    runs.every(({ values, bound }) => holds(values, bound));
  const tries = new Set(runs.map(({ bound }) => bound)).size;
  const isLater = !list.earlier.includes(lone);
  const options: [holds: boolean, rule: string, claim: string, prior: number, luck: number][] = [
    [
      always((values, bound) => sum(values) === bound),
      `sum(${name})==${lone.name}`,
      `the sum of ${name} may differ from ${lone.name}`,
      0.02,
      0.12,
    ],
    [
      !lone.isCount && always((values, bound) => sum(values) <= bound),
      `sum(${name})<=${lone.name}`,
      `the sum of ${name} may be more than ${lone.name}`,
      0.02,
      0.4,
    ],
    [
      !lone.isCount && always((values, bound) => sum(values) >= bound),
      `sum(${name})>=${lone.name}`,
      `the sum of ${name} may be less than ${lone.name}`,
      0.008,
      0.8,
    ],
    [
      isLater && !lone.isCount && always((values, bound) => Math.max(...values) <= bound),
      `${lone.name}>=max(${name})`,
      `${name} may hold more than ${lone.name}`,
      0.04,
      0.5,
    ],
    [
      isLater && !lone.isCount && always((values, bound) => values.includes(bound)),
      `${lone.name} in ${name}`,
      `${lone.name} may be missing from ${name}`,
      0.04,
      0.5,
    ],
  ];
  return options
    .filter(([holds]) => holds)
    .map(([, rule, claim, prior, luck]) => ({
      rule,
      claim,
      chance: chanceOf(prior, luckOf(luck, tries)),
      topic: `${name} total ${lone.name}`,
    }));
}

export function relationFacts(field: SeenField, all: readonly SeenField[]): Fact[] {
  if (!isWhole(field)) return [];
  const others = field.earlier.filter((other) => all.includes(other) && isWhole(other) && isOneFor(field, other));
  // The number of tests bounds nothing within one. A count that serves twice, as that of vertices does, is none.
  const isTests = (other: SeenField): boolean =>
    other.isCount &&
    !all.some((each) => each.block === other.block && each.lengthText === other.name) &&
    other.block !== field.block &&
    (field.shape === 'lone' || field.earlier.some((each) => each.shape === 'lone' && each.block !== other.block));
  const near = others.filter((other) => !isTests(other) && !(field.isAsked && field.lengthText === other.name));
  const lones = all.filter((other) => other.shape === 'lone' && isWhole(other) && !isTests(other));
  return [
    ...near.flatMap((other) => comparisons(field, other)),
    ...formulas(
      field,
      near.filter(({ isCount }) => isCount),
    ),
    ...(field.shape === 'lone' || field.isAsked ? [] : lones.flatMap((lone) => totals(field, lone))),
  ];
}
