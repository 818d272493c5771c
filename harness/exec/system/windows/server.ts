import { fstatSync } from 'node:fs';
import type { Socket } from 'node:net';
import { confinementOf, type Processes } from '../processes.js';
import { StartFailure } from './create-process.js';
import { NamedPipe } from './named-pipe.js';
import { RunFolder } from './run-folder.js';
import { placeOf, withNothing } from './start.js';
import { ProcessTree } from './tree.js';

const SIZE_CHECK_MS = 100;

/**
 * A process inherits no descriptor but its three streams, so it opens the rest by name. BANRYE_REQUEST and
 * BANRYE_RESULTS name files, and BANRYE_CONTROL names the pipe that the bytes pass on.
 */
export const server: Processes['server'] = (host, program, command, limits) => (hear) => {
  const folder = new RunFolder(host);
  const [input, output, request, results] = ['input', 'output', 'request', 'results'].map((name) => folder.open(name));
  let control: Socket | undefined;
  let tree: ProcessTree | undefined;
  const pipe = new NamedPipe((socket) => {
    control = socket.on('data', hear).once('close', () => tree?.expectEnd());
  });
  const confinement = confinementOf(program, limits);
  const environment = {
    ...confinement.environment,
    ...folder.streamFiles,
    BANRYE_REQUEST: folder.pathOf('request'),
    BANRYE_RESULTS: folder.pathOf('results'),
    BANRYE_CONTROL: pipe.name,
  };
  const place = placeOf(command, { ...confinement, folder: folder.work, environment });
  try {
    tree = withNothing(
      (errors) =>
        new ProcessTree({ ...place, streams: [input, output, errors] }, { committedMegabytes: limits.dataMegabytes }),
    );
  } catch (error) {
    // It then counts as a server that died, and a fresh run says why.
    if (!(error instanceof StartFailure)) throw error;
  }
  // Windows has no limit on the size of a file.
  const { fileBytes = Infinity } = limits;
  const sizeCheck = setInterval(() => fstatSync(output).size > fileBytes && tree?.end(), SIZE_CHECK_MS).unref();
  return {
    request,
    results,
    pid: tree?.pid,
    workFolder: folder.work,
    exited: tree?.exited ?? Promise.resolve(),
    wake: () => void control?.write('\n'),
    end() {
      clearInterval(sizeCheck);
      tree?.end();
      pipe.close();
    },
    closeFiles: () => folder.remove(),
  };
};
