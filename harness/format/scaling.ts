// Large cases in miniature, and back: what the climb to the slowest input works with.

import { drawRecipe, type FormatRecipe } from './drawer.js';
import type { Scaler } from './inputs.js';
import type { Format } from './io.js';
import { outlineOf } from './outline.js';
import {
  drawStyle,
  KILLER_STYLES,
  MOST_VALUES,
  OPENING_STYLES,
  RANDOM_STYLE,
  type Style,
  VALUE_BUDGET,
} from './style.js';
import { varied } from './variation.js';

/** A miniature may hold this many values for each unit of its size. Past that, as for a grid, its sizes are lower. */
const VALUES_PER_UNIT = 10;
const LEAST_VALUES = 400;

const recipeOf = (style: Style): FormatRecipe => ({ shape: '', style, rules: new Map() });

export function scalerOf<T>(format: Format<T>): Scaler {
  return {
    // The large lane opens with the last of these too, so they can wait.
    openings: [RANDOM_STYLE, ...KILLER_STYLES, ...OPENING_STYLES].map(recipeOf),
    invent: (random) => recipeOf({ ...drawStyle(random, 'large'), mix: 'shaped', full: true }),
    vary: (random, recipe) => varied(random, recipe as FormatRecipe, outlineOf(format)),

    draw(random, recipe, size) {
      const { style: given, rules } = recipe as FormatRecipe;
      const style = { ...given, budget: VALUE_BUDGET.large, length: MOST_VALUES, cap: size };
      if (size === undefined) return drawRecipe(format, random, { style, rules });
      const mostValues = Math.min(MOST_VALUES, Math.max(LEAST_VALUES, VALUES_PER_UNIT * size));
      const budget = Math.min(style.budget, mostValues / 2);
      return drawRecipe(
        format,
        random,
        { style: { ...style, budget, length: Math.max(budget, size) }, rules },
        mostValues,
      );
    },
  };
}
