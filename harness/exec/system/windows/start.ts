// Starts a confined process. With no sandbox, that is its folder, its environment and the limits of its job.

import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import type { Confinement } from '../processes.js';
import { commandLineOf } from './command-line.js';
import type { Start } from './create-process.js';
import type { JobLimits } from './job.js';
import { NamedPipe } from './named-pipe.js';
import { ProcessTree } from './tree.js';
import { variable } from './variable.js';

/** Windows and its toolchains do not start without these. A compiler's libraries are found on the user's PATH. */
const INHERITED = [
  'SystemRoot',
  'SystemDrive',
  'windir',
  'PATH',
  'PATHEXT',
  'ComSpec',
  'NUMBER_OF_PROCESSORS',
  'PROCESSOR_ARCHITECTURE',
];

export const placeOf = (
  command: readonly string[],
  { folder, startsIn, environment }: Confinement,
): Omit<Start, 'streams'> => ({
  line: commandLineOf(command),
  folder: startsIn ?? folder,
  environment: {
    ...Object.fromEntries(INHERITED.map((name) => [name, variable(name)])),
    ...Object.fromEntries(['TEMP', 'TMP', 'HOME', 'USERPROFILE', 'LOCALAPPDATA'].map((name) => [name, folder])),
    ...environment,
  },
});

/** Calls `use` with a descriptor from which nothing comes, and into which all is lost. */
export function withNothing<T>(use: (nothing: number) => T): T {
  const nothing = openSync(devNull, 'r+');
  try {
    return use(nothing);
  } finally {
    closeSync(nothing);
  }
}

export interface Listening {
  readonly tree: ProcessTree;
  /** Ends the tree, and resolves once all that it wrote has been heard. */
  finish(): Promise<void>;
}

/** How long a pipe may stay open after its tree has ended. A process that Node starts meanwhile inherits the pipe. */
const LINGER_MS = 200;

/** Starts a process whose `streams` hold one pipe to `hear`. Throws `StartFailure`. */
export function startListening(
  place: Omit<Start, 'streams'>,
  streams: (pipe: number) => Start['streams'],
  limits: JobLimits,
  hear: (bytes: Buffer) => void,
): Listening {
  let onClose = (): void => {};
  const closed = new Promise<void>((resolve) => {
    onClose = resolve;
  });
  const pipe = new NamedPipe((socket) => socket.on('data', hear).once('close', onClose));
  const writer = pipe.openToWrite();
  try {
    const tree = new ProcessTree({ ...place, streams: streams(writer) }, limits);
    void closed.then(() => tree.expectEnd());
    const finish = async (): Promise<void> => {
      tree.end();
      const timer = setTimeout(() => setImmediate(onClose), LINGER_MS);
      await closed;
      clearTimeout(timer);
      pipe.close();
    };
    return { tree, finish };
  } catch (error) {
    pipe.close();
    throw error;
  } finally {
    closeSync(writer);
  }
}
