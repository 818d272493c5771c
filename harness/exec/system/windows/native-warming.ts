import type { NativeWarming } from '../native-warming.js';

export const windowsWarming: NativeWarming = { trapsSystemCalls: false, runtimes: [], runners: () => [] };
