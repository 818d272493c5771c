import type { Interpreters } from '../interpreters.js';

export const macosInterpreters: Interpreters = {
  // macOS caps `ulimit -s` at 64 MB.
  mostNodeStackMegabytes: 63,
};
