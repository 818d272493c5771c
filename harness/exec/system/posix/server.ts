import { closeSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import type { Processes } from '../processes.js';
import { openNameless, ProcessGroup } from './group.js';

/** The request is the file on descriptor 3, the results are the file on 4, and the bytes pass on 5. */
export const server: Processes['server'] = (host, program, command, limits) => (hear) => {
  const files = [0, 1, 3, 4].map(() => openNameless(host));
  const [input, output, request, results] = files;
  const descriptors = [input, output, 'ignore', request, results, 'pipe'] as const;
  const group = new ProcessGroup(host, program, () => command, descriptors, limits);
  const control = (group.child.stdio.at(5) as Duplex).on('data', hear);
  return {
    request,
    results,
    pid: group.child.pid,
    workFolder: group.workFolder,
    exited: group.exited,
    wake: () => void control.write('\n'),
    end: () => group.end(),
    closeFiles() {
      for (const file of files) closeSync(file);
    },
  };
};
