import type { Interpreters } from '../interpreters.js';
import { posixInterpreters } from '../posix/interpreters.js';

/** V8 counts its stack's bytes in 31 bits, and will not start with more. */
const MOST_NODE_STACK_MB = 2048;

export const linuxInterpreters: Interpreters = posixInterpreters(MOST_NODE_STACK_MB);
