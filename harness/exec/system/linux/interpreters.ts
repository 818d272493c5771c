import type { Interpreters } from '../interpreters.js';

export const linuxInterpreters: Interpreters = {
  // V8 counts its stack's bytes in 31 bits, and will not start with more.
  mostNodeStackMegabytes: 2048,
};
