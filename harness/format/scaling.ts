// Large cases in miniature, and back: what the climb to the slowest input works with.

import { drawRecipe, type FormatRecipe } from './drawer.js';
import type { Scaler } from './inputs.js';
import type { Format } from './io.js';
import { between, pick } from './random.js';
import { drawStyle, HIGHEST_STYLE, OPENING_STYLES, type Style, VALUE_BUDGET } from './style.js';

/** A miniature may hold this many values for each unit of its size. Past that, as for a grid, its cap is halved. */
const VALUES_PER_UNIT = 10;

export function scalerOf<T>(format: Format<T>): Scaler {
  return {
    openings: OPENING_STYLES.map((style): FormatRecipe => ({ shape: '', style, rules: new Map() })),
    invent: (random) => {
      const style: Style = { ...drawStyle(random, 'large'), mix: 'shaped', full: true };
      const recipe: FormatRecipe = { shape: '', style, rules: new Map() };
      return recipe;
    },

    vary(random, recipe) {
      const { style, rules } = recipe as FormatRecipe;
      const kept = new Map(rules);
      for (let changes = between(random, 1, 2); changes > 0; changes--) kept.delete(pick(random, [...rules.keys()]));
      const { tests, phase, letters } = random() < 0.2 ? drawStyle(random, 'large') : style;
      const { spread, budget, length } = HIGHEST_STYLE;
      const { graph, grid, favours } = random() < 0.7 ? style : HIGHEST_STYLE;
      const varied: FormatRecipe = {
        shape: '',
        style: {
          spread,
          budget,
          length,
          full: true,
          mix: 'shaped',
          shapeChance: 0.85,
          letters,
          tests,
          phase,
          graph,
          grid,
          favours,
        },
        rules: kept,
      };
      return varied;
    },

    draw(random, recipe, size) {
      const { style: given, rules } = recipe as FormatRecipe;
      const style = { ...given, budget: VALUE_BUDGET.large, length: VALUE_BUDGET.large, cap: undefined };
      if (size === undefined) return drawRecipe(format, random, { style, rules });
      for (let cap = size; cap * cap >= size / 4; cap = Math.floor(cap / 2)) {
        const capped = { ...style, cap, budget: (VALUES_PER_UNIT * size) / 2 };
        const drawn = drawRecipe(format, random, { style: capped, rules }, VALUES_PER_UNIT * size);
        if (drawn) return drawn;
      }
      return undefined;
    },
  };
}
