import { exists } from '../exists.js';
import type { Processes } from '../processes.js';
import { JobRunner } from './fresh.js';
import { endThoseOf } from './job.js';
import { asJudged } from './line-ends.js';
import { server } from './server.js';
import { enlargeStack } from './stack.js';
import { outputOf, runTool } from './tool.js';
import { variable } from './variable.js';

export const windowsProcesses: Processes = {
  whyNoSandbox: 'banrye has none on Windows',
  whyNoScripts: 'banrye runs no shell script on Windows. Use WSL for this one',
  programFolders: (variable('PATH') ?? '').split(';'),
  freshRunner: (host, program) => new JobRunner(host, program),
  server,
  enlargeStack,
  runTool,
  outputOf,
  asJudged,
  isRunning: exists,
  endThoseOf,
};
