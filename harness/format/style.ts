// Uniform draws miss most mistakes, which need ties, bounds or long runs. So each case first draws a style:
// a scale, and a mix of policies from which each field takes one for all of its values.
import type { ListShape } from './edge-lists.js';
import type { Pattern, Policy } from './policies.js';
import { between, pick, type Stream } from './random.js';
import type { Lane } from './schedule.js';
import type { GraphShape, GridShape } from './shapes.js';

const weighted = (weights: Partial<Record<Policy, number>>): Policy[] =>
  Object.entries(weights).flatMap(([policy, weight]) => Array<Policy>(weight).fill(policy as Policy));

const SPECIAL = { power: 2, powerOfTen: 1, square: 2, prime: 1, composite: 1, higherPower: 1, multiple: 1 };
const SHAPES = {
  constant: 2,
  few: 1,
  rising: 3,
  falling: 2,
  winding: 1,
  slope: 1,
  risingWide: 2,
  fallingWide: 2,
  shifted: 1,
  alternating: 2,
  mountain: 1,
  valley: 1,
  oddOne: 2,
  next: 2,
  middle: 2,
  colliding: 1,
  wholeRounds: 1,
};

export const MIXES = {
  tame: weighted({ tiny: 1 }),
  close: weighted({ tiny: 5, modest: 2, related: 2 }),
  mostlyTiny: weighted({
    tiny: 28,
    modest: 2,
    related: 2,
    log: 4,
    uniform: 1,
    min: 2,
    max: 1,
    edges: 2,
    echo: 4,
    rising: 1,
    falling: 1,
  }),
  anything: weighted({
    tiny: 6,
    log: 7,
    uniform: 4,
    min: 1,
    max: 3,
    nearMax: 3,
    edges: 3,
    echo: 2,
    related: 2,
    few: 2,
    ...SPECIAL,
  }),
  extreme: weighted({
    max: 12,
    nearMax: 4,
    uniform: 5,
    log: 1,
    min: 1,
    tiny: 1,
    edges: 1,
    rising: 1,
    falling: 1,
    prime: 1,
    square: 1,
  }),
  shaped: weighted({ max: 7, min: 5, zero: 2, uniform: 6, tiny: 2, prime: 1, composite: 1, ...SHAPES }),
  /** For a lone number beside a long list: a size, a width or a modulus. */
  parameters: weighted({
    max: 10,
    middle: 3,
    min: 1,
    zero: 2,
    tiny: 2,
    uniform: 1,
    log: 1,
    prime: 2,
    composite: 1,
    square: 1,
  }),
  /** For an input of a few numbers, whose tiny cases are soon all tried. */
  special: weighted({
    square: 3,
    higherPower: 5,
    multiple: 3,
    power: 2,
    powerOfTen: 1,
    log: 4,
    uniform: 1,
    nearMax: 1,
  }),
  highest: weighted({ max: 1 }),
};

/** About how many values a case of each lane may hold. Past that, counts take their lowest value. */
export const VALUE_BUDGET: Record<Lane, number> = { small: 200, medium: 8000, large: 1_500_000 };

/** The most values of a case that goes to the bounds, whatever the budget. A longer list could not be held. */
export const MOST_VALUES = 11_000_000;

export interface Style {
  /** How far a tiny value strays from the simplest one. */
  readonly spread: number;
  /** The longest list. Past the budget, it holds only for a list that stands alone and can reach its bound. */
  readonly length: number;
  readonly budget: number;
  /** Whether lists are as long as they may be. */
  readonly full: boolean;
  readonly mix: keyof typeof MIXES;
  /** The chance that a word, a grid or a graph has a shape, where it would otherwise be random. */
  readonly shapeChance: number;
  /** How many letters of a large alphabet the case's words share. */
  readonly letters: number;
  /** How many lists there are in a list of lists, such as the tests of a file. They share the room evenly. */
  readonly tests?: 'one' | 'few' | 'root' | 'most';
  /** The share of each list after which its fields may change their policies, as queries do after building. */
  readonly phase?: number;
  /** What these take, in place of a draw from the mix. */
  readonly parameters?: Policy;
  readonly items?: Policy;
  readonly pattern?: Pattern;
  readonly graph?: GraphShape;
  /** The shape of lines of two vertices that the format does not call a graph. */
  readonly pairs?: ListShape;
  readonly grid?: GridShape;
  /** The part of its bound that the first size takes, so that there can be more edges than vertices. */
  readonly firstShare?: number;
  /** Whether the items' values are turned upside down. */
  readonly isMirrored?: boolean;
  /** Which of a field's first options it takes whenever it can. */
  readonly favours?: 'first' | 'last';
  /** No count or size may pass this, so that a large case is drawn in miniature. */
  readonly cap?: number;
}

const TESTS: readonly Style['tests'][] = ['one', 'one', 'one', 'few', 'root', 'most'];
const PHASES = [undefined, undefined, 0.5];

type Mix = Style['mix'];

/** Each mix with its chance. */
const CHANCES: Record<Lane | 'late' | 'numbers', Partial<Record<Mix, number>>> = {
  small: { tame: 0.3, close: 0.15, mostlyTiny: 0.33, anything: 0.14, extreme: 0.05, shaped: 0.03 },
  // Wide values cost many times as much to run. What is still hidden after thousands of cases is mostly a rare tie.
  late: { tame: 0.5, close: 0.22, mostlyTiny: 0.19, anything: 0.06, extreme: 0.02, shaped: 0.01 },
  numbers: { tame: 0.12, close: 0.13, mostlyTiny: 0.2, anything: 0.15, extreme: 0.05, special: 0.35 },
  medium: { mostlyTiny: 0.25, anything: 0.25, extreme: 0.25, shaped: 0.25 },
  large: { extreme: 0.3, shaped: 0.6, anything: 0.1 },
};

/** The place in the small lane from which its cases are late ones. */
export const LATE_FROM = 4096;

function mixAt(roll: number, chances: Partial<Record<Mix, number>>): Mix {
  let below = 0;
  for (const mix in chances) {
    below += chances[mix as Mix] ?? 0;
    if (roll < below) return mix as Mix;
  }
  return 'anything';
}

export function drawStyle(random: Stream, lane: Lane, isLate = false, isFewNumbers = false): Style {
  const budget = VALUE_BUDGET[lane];
  const spread = pick(random, [1, 2, 2, 3, 3, 4, 5, 6, 9, 14]);
  const letters = pick(random, [2, 2, 2, 3, 4, Infinity]);
  const roll = random();
  const mix = mixAt(roll, CHANCES[lane !== 'small' ? lane : isFewNumbers ? 'numbers' : isLate ? 'late' : lane]);
  if (lane === 'small') {
    return {
      spread,
      length: pick(random, [2, 3, 4, 4, 6, 6, 9, 14]),
      budget,
      full: random() < 0.3,
      mix,
      shapeChance: 0.2,
      letters,
    };
  }
  const [tests, phase] = [pick(random, TESTS), pick(random, PHASES)];
  if (lane === 'medium') {
    return {
      spread: spread * 3,
      length: 16 << between(random, 0, 7),
      budget,
      full: random() < 0.5,
      mix,
      shapeChance: 0.6,
      letters,
      tests,
      phase,
    };
  }
  return { spread, length: budget, budget, full: roll < 0.9, mix, shapeChance: 0.75, letters, tests, phase };
}

/** Every field at its upper bound at once, in one huge test. */
export const HIGHEST_STYLE: Style = {
  spread: 2,
  length: VALUE_BUDGET.large,
  budget: VALUE_BUDGET.large,
  full: true,
  mix: 'highest',
  shapeChance: 0,
  letters: 2,
  tests: 'one',
};

/** What follows the hints in the large lane: the shapes that break the most programs, in few cases. */
export const OPENING_STYLES: readonly Style[] = (
  [
    { graph: 'a path', length: MOST_VALUES },
    // Equal items are easy for many slow programs, and a short run may have only two large cases.
    {
      length: MOST_VALUES,
      items: 'uniform',
      parameters: 'middle',
      letters: Infinity,
      graph: 'two long legs',
      grid: 'a snake',
    },
    // Holding to one choice is what reaches an edge or a corner.
    { favours: 'last', items: 'wholeRounds', graph: 'a star' },
    { favours: 'first', graph: 'a path in order' },
    { parameters: 'min', pattern: 'random over two letters', graph: 'a spider', grid: 'a few scattered cells' },
    {
      items: 'rising',
      tests: 'most',
      pattern: 'one letter but for the last',
      graph: 'a caterpillar',
      grid: 'a snake in reverse',
    },
    { items: 'winding', pattern: 'in two halves', graph: 'a chain of diamonds', grid: 'a chessboard' },
    { items: 'zero', parameters: 'zero', pattern: 'a palindrome', graph: 'a funnel' },
    { items: 'min', favours: 'first', graph: 'a grid' },
    { items: 'risingWide', pattern: 'alternating', graph: 'a broom', pairs: 'a path' },
    { items: 'uniform', graph: 'a binary tree', pairs: 'a random tree' },
    { items: 'prime', parameters: 'prime', tests: 'most', pattern: 'one letter', graph: 'a long cycle' },
    { items: 'colliding', parameters: 'tiny', pattern: 'a Thue-Morse word', graph: 'a dense core' },
    { items: 'shifted', pattern: 'a Fibonacci word', graph: 'a path' },
  ] satisfies Partial<Style>[]
).map((shape) => ({ ...HIGHEST_STYLE, ...shape }));

/** Random items at the largest sizes, which is enough for most slow programs. */
export const RANDOM_STYLE: Style = { ...HIGHEST_STYLE, items: 'uniform', letters: Infinity, graph: 'a random tree' };

/** What setters write against slow programs. Most formats have no use for most of them, so only the climb tries them, in miniature. */
export const KILLER_STYLES: readonly Style[] = (
  [
    { items: 'uniform', parameters: 'max', graph: 'a path in order', pairs: 'a path in order' },
    { items: 'ends', parameters: 'ends', graph: 'a path', pattern: 'alternating' },
    { items: 'falling', graph: 'a star', pairs: 'a star', pattern: 'in two halves' },
    { items: 'rising', graph: 'a few hubs joined to all', pairs: 'a few hubs joined to all' },
    { items: 'mountain', graph: 'a clique with a tail', pairs: 'a dense core' },
    { items: 'valley', pairs: 'a long alternating path' },
    { items: 'hashPairs' },
    { items: 'uniform', pairs: 'a staircase' },
    ...(['dict', 'set', 'hashMap', 'lowerMiddle', 'upperMiddle', 'medianOfThree'] as const).map((items) => ({ items })),
    ...(
      [
        ['a fan', 1 / 2],
        ['a weighted strip', 1 / 3],
        ['a funnel', 2 / 3],
        ['a funnel with a long tail', 3 / 4],
      ] as const
    ).map(
      ([graph, firstShare]) => ({ graph, pairs: graph, firstShare, items: 'uniform', parameters: 'ends' }) as const,
    ),
    ...[false, true].map(
      (isMirrored) =>
        ({
          graph: 'a funnel with a long tail',
          pairs: 'a funnel with a long tail',
          firstShare: 3 / 4,
          items: 'heights',
          parameters: 'ends',
          isMirrored,
        }) as const,
    ),
  ] satisfies Partial<Style>[]
).map((shape) => ({ ...HIGHEST_STYLE, ...shape }));

/** For formats that other styles cannot satisfy or keep small. */
export const tameStyle = (style: Style): Style => ({ ...style, length: 4, full: false, mix: 'tame', tests: undefined });
