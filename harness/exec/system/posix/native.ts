import type { Native } from '../native.js';

export const posixNative: Native = {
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
