import type { Interpreters } from '../interpreters.js';

export const windowsInterpreters: Interpreters = {
  // node.exe is linked with a stack of 8 MB.
  mostNodeStackMegabytes: 7,
};
