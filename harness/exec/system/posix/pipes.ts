import { activityBelow } from '../linux/activity.js';
import type { Pipes } from '../pipes.js';

export const posixPipes: Pipes = { activityBelow };
