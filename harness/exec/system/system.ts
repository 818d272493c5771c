import type { Desktop } from './desktop.js';
import type { Files } from './files.js';
import type { Interpreters } from './interpreters.js';
import type { Native } from './native.js';
import type { NativeWarming } from './native-warming.js';
import type { Pipes } from './pipes.js';
import type { Processes } from './processes.js';
import type { Shell } from './shell.js';

/** All that depends on the operating system, but for what is needed before TypeScript can run; see early.js. */
export interface System {
  readonly processes: Processes;
  readonly pipes: Pipes;
  readonly shell: Shell;
  readonly files: Files;
  readonly desktop: Desktop;
  readonly native: Native;
  readonly nativeWarming: NativeWarming;
  readonly interpreters: Interpreters;
}
