import type { Native } from '../native.js';

export const macosNative: Native = { suffix: '' };
