import { SYSTEM_NAME } from '../early.js';
import type { NativeWarming } from '../native-warming.js';

export const posixWarming: NativeWarming = { trapsSystemCalls: SYSTEM_NAME === 'linux' && process.arch === 'x64' };
