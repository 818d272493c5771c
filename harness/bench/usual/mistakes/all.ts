// Mistakes of the kinds that people make, model-written. Each is a few replacements in a right solution.
import { ARRAYS } from './arrays.js';
import { GRAPHS } from './graphs.js';
import { GRIDS } from './grids.js';
import { NUMBERS } from './numbers.js';
import { STRINGS } from './strings.js';
import { TREES } from './trees.js';
import type { UsualProblem } from './types.js';

export const PROBLEMS: readonly UsualProblem[] = [...ARRAYS, ...STRINGS, ...NUMBERS, ...TREES, ...GRAPHS, ...GRIDS];
