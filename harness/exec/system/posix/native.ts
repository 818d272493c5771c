import type { Native } from '../native.js';

export const posixNative: Omit<Native, 'filledHeap'> = {
  suffix: '',
  longBits: 64,
  hasSanitizers: true,
  triedFlags: [],
  compileFlags: () => [],
  linkFlags: () => [],
  rustLinkFlags: [],
  libraries: () => ['-lm', '-pthread'],
  toolCall: (command) => ({ command }),
  lacksInMessage: [],
};
