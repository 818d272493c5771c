import type { Native } from '../native.js';

export const windowsNative: Native = { suffix: '.exe' };
