import type { Native } from '../native.js';
import { posixNative } from '../posix/native.js';

export const linuxNative: Native = {
  ...posixNative,
  // glibc's cache of freed blocks would skip the filling.
  filledHeap: { MALLOC_PERTURB_: '165', GLIBC_TUNABLES: 'glibc.malloc.tcache_count=0' },
};
