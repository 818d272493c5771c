import type { Interpreters } from '../interpreters.js';

/** A process's stack is set from outside, up to `mostNodeStackMegabytes`. Node must be told how much of it to use. */
export const posixInterpreters = (mostNodeStackMegabytes: number): Interpreters => ({
  pythonCommands: (name) => [[name]],
  otherPlacesOf: () => [],
  pythonRunners: ['reuse', 'fork'],
  beforePythonScript: () => [],
  pythonFrameFactor: 1,
  extraNodeMegabytes: 0,
  beforeNodeScript: (megabytes) => [`--stack-size=${Math.floor(900 * Math.min(megabytes, mostNodeStackMegabytes))}`],
  typedNodeFlags: () => [],
  environment: {},
  jvm: { flags: [], runFlags: [], suits: () => true, pathOf: (folder) => folder, withStreamNames: (source) => source },
});
