import type { Pipes } from '../pipes.js';

export const windowsPipes: Pipes = { activityBelow: () => 'unknown' };
