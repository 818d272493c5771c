import type { Interpreters } from '../interpreters.js';
import { posixInterpreters } from '../posix/interpreters.js';

/** macOS caps `ulimit -s` at 64 MB. */
const MOST_NODE_STACK_MB = 63;

export const macosInterpreters: Interpreters = posixInterpreters(MOST_NODE_STACK_MB);
