// Small changes to a recipe: another shape, or the same shape with other values or another structure.

import { type FormatRecipe, GRAPH, GRID } from './drawer.js';
import { LIST_SHAPES } from './edge-lists.js';
import { type FieldRule, PATTERN_NAMES } from './field-style.js';
import type { Outline } from './outline.js';
import { POLICIES, type Policy, SALT_TURNS, withFraction } from './policies.js';
import { between, pick, type Stream } from './random.js';
import { GRAPH_SHAPES, GRID_SHAPES } from './shapes.js';
import { MIXES, type Style } from './style.js';
import { clamp } from './tape.js';

type Change<T> = (random: Stream, from: T) => Partial<T>;

const ALL_POLICIES = Object.keys(POLICIES) as Policy[];
const PLAIN: readonly Policy[] = [
  'min',
  'max',
  'uniform',
  'rising',
  'falling',
  'risingWide',
  'fallingWide',
  'middle',
  'next',
];

const itemPolicy = (random: Stream): Policy => pick(random, pick(random, [PLAIN, MIXES.shaped, ALL_POLICIES]));
const throughout = (policy: Policy): Partial<FieldRule> => ({ policy, later: policy, motif: undefined });
const resalted: Change<FieldRule> = (random, { salt }) => ({
  salt: withFraction(salt, between(random, 0, SALT_TURNS - 1), random()),
});

/** A size is moved by a step if it is between its bounds, and is otherwise put there. */
const resized: Change<FieldRule> = (random, { policy, salt }) =>
  policy === 'share' || policy === 'root'
    ? { salt: clamp(salt + (random() - 0.5) * pick(random, [0.05, 0.3]), 0, 0.999) }
    : { ...throughout(pick(random, ['share', 'root'] as const)), salt: pick(random, [0.5, random()]) };

const SIZE_CHANGES: readonly Change<FieldRule>[] = [resized, resized, () => throughout('max')];

const PARAMETER_CHANGES: readonly Change<FieldRule>[] = [
  ...SIZE_CHANGES,
  (random) => throughout(pick(random, MIXES.parameters)),
  (random) => throughout(pick(random, ['min', 'tiny', 'middle', 'prime', 'ends'] as const)),
];

const ITEM_CHANGES: readonly Change<FieldRule>[] = [
  (random) => throughout(itemPolicy(random)),
  (random) => ({ ...throughout(itemPolicy(random)), narrowing: undefined, noise: undefined, stickiness: 0 }),
  (random) => throughout(pick(random, ['min', 'max', 'uniform'] as const)),
  (random) => ({ [pick(random, ['policy', 'later'])]: itemPolicy(random) }),
  (random, { motif, policy }) => {
    const turns = motif && random() < 0.7 ? [...motif] : Array<Policy>(between(random, 2, 4)).fill(policy);
    turns[between(random, 0, turns.length - 1)] = pick(random, PLAIN);
    return { motif: turns };
  },
  (_, { isMirrored }) => ({ isMirrored: !isMirrored }),
  (random) =>
    pick(random, [
      { narrowing: pick(random, [undefined, 0.5, random()]) },
      { noise: pick(random, [undefined, 0.01, 0.1, 0.5]) },
      { stickiness: pick(random, [0, 0.5, 0.9]) },
    ]),
  resalted,
];

const OPTION_CHANGES: readonly Change<FieldRule>[] = [
  (random) => ({ pattern: pick(random, PATTERN_NAMES) }),
  (random) => ({ pattern: pick(random, [undefined, 'in two halves', 'alternating'] as const) }),
  resalted,
];

/** A style of an opening fixes some choices for all fields, which a change to one field must be free to undo. */
const FREE: Partial<Style> = { mix: 'shaped', shapeChance: 0.85, items: undefined, parameters: undefined };

function styleChanges({ rules }: FormatRecipe, { pairs, roles }: Outline): Change<Style>[] {
  const hasGraph = rules.has(GRAPH);
  const changes: (Change<Style> | false)[] = [
    (random) => ({ phase: pick(random, [0.5, 0.5, 0.1, 0.9, random()]) }),
    (random) => ({
      favours: pick(random, [undefined, undefined, 'first', 'last'] as const),
      pattern: undefined,
      letters: pick(random, [2, 3, Infinity]),
    }),
    [...roles.values()].includes('tests') &&
      ((random) => ({ tests: pick(random, ['one', 'few', 'root', 'most'] as const) })),
    hasGraph && ((random) => ({ graph: pick(random, GRAPH_SHAPES) })),
    pairs.size > 0 && ((random) => ({ pairs: random() < 0.3 ? undefined : pick(random, LIST_SHAPES) })),
    (hasGraph || pairs.size > 0) && ((random) => ({ firstShare: pick(random, [1, 1, 0.75, 0.5, 0.25, 0.05]) })),
    rules.has(GRID) && ((random) => ({ grid: random() < 0.2 ? undefined : pick(random, GRID_SHAPES) })),
  ];
  return changes.filter((change) => change !== false);
}

function changesFor(name: string, { options, roles }: Outline): readonly Change<FieldRule>[] {
  if (name === GRAPH || name === GRID) return [resalted];
  // Of many options, the place in the list follows the field's policy.
  if (options.has(name)) return [...OPTION_CHANGES, ...OPTION_CHANGES, ITEM_CHANGES[0]];
  const role = roles.get(name) ?? 'item';
  return role === 'item' ? ITEM_CHANGES : role === 'parameter' ? PARAMETER_CHANGES : SIZE_CHANGES;
}

/** `recipe` is one that a case was drawn from, and so has a rule for each of its fields. */
export function varied(random: Stream, recipe: FormatRecipe, outline: Outline): FormatRecipe {
  let style = { ...recipe.style, ...FREE };
  const rules = new Map(recipe.rules);
  const ofStyle = styleChanges(recipe, outline);
  for (let changes = pick(random, [1, 1, 2, 2, 3]); changes > 0; changes--) {
    const name = pick(random, [...rules.keys()]);
    const rule = rules.get(name);
    if (!rule || random() < 0.25) {
      style = { ...style, ...pick(random, ofStyle)(random, style) };
      continue;
    }
    const changed = { ...rule, ...pick(random, changesFor(name, outline))(random, rule) };
    rules.set(name, changed);
    if (changed.later !== changed.policy) style.phase ??= 0.5;
    if (outline.options.has(name)) style = { ...style, favours: undefined, pattern: undefined };
  }
  return { shape: '', style, rules };
}
