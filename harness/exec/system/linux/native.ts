import type { Native } from '../native.js';

export const linuxNative: Native = { suffix: '' };
