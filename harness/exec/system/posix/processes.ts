import { exists } from '../exists.js';
import type { Processes } from '../processes.js';
import { PROGRAM_FOLDERS } from './confine.js';
import { PortableRunner } from './portable.js';
import { server } from './server.js';
import { outputOf, runTool } from './tool.js';

/** `stateOf` gives the letter for a process's state, and throws where the system does not tell it. */
export const posixProcesses = (stateOf: (pid: number) => string): Processes => ({
  programFolders: PROGRAM_FOLDERS,
  freshRunner: (host, program) => new PortableRunner(host, program),
  server,
  runTool,
  outputOf,
  asJudged: (output) => output,
  isRunning(pid) {
    try {
      return exists(pid) && !/[ZX]/.test(stateOf(pid));
    } catch {
      return true;
    }
  },
  // A thread's end closes its lifelines, and each guard then ends its group.
  endThoseOf() {},
});
