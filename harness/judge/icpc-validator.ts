// An ICPC output validator takes `input answer feedback/`, reads the output, and exits with 42 or 43.

import type { Ending, Job } from '../exec/program.js';

export const ICPC = { right: 42, wrong: 43, message: 'judgemessage.txt', error: 'judgeerror.txt' } as const;

/** The files `input` and `answer` have yet to be added. */
export const icpcCall = (
  flags: readonly string[],
): Pick<Job, 'arguments' | 'pathArguments' | 'files' | 'filesToRead'> => ({
  arguments: ['input', 'answer', './', ...flags],
  pathArguments: 3,
  files: { [ICPC.message]: '', [ICPC.error]: '' },
  filesToRead: [ICPC.message, ICPC.error],
});

/** testlib's status for a fault of the jury, such as an output that is better than the answer. */
export const GIVES_UP = 3;
/** A status that no checker of testlib ends with. */
const CRASHED = 70;

/** How a checker of testlib would have ended. A validator that writes judgeerror.txt has given up on purpose. */
export function asTestlibEnding({ files = {}, ...ending }: Ending): Ending {
  const { [ICPC.message]: message = '', [ICPC.error]: error = '' } = files;
  const stderr = ending.stderr + message + error;
  if (ending.stop !== 'none' || ending.signal) return { ...ending, stderr };
  if (ending.code === ICPC.right) return { ...ending, stderr, code: 0 };
  if (ending.code === ICPC.wrong) return { ...ending, stderr, code: 1 };
  return { ...ending, stderr: `${stderr}it exited with ${ending.code}\n`, code: error ? GIVES_UP : CRASHED };
}
