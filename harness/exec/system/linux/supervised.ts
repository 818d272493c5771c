import { losslessText } from '../../../base/bytes.js';
import { blobsOf, Channel, encodeRequest } from '../../channel.js';
import { filesRead } from '../../job-files.js';
import {
  argumentsIn,
  type Ending,
  type FreshRunner,
  type Host,
  type Job,
  KEPT_OF_STOPPED_OUTPUT,
  type Program,
  READ_BYTES,
  RunnerFailure,
  STOPS,
} from '../../program.js';
import { MOST_PROCESSES } from '../posix/confine.js';
import { server } from '../posix/server.js';

const HEADER_BYTES = 36;
const NO_FILE = 2 ** 32 - 1;

/** Fresh processes started by runtimes/supervisor.c. */
export class SupervisedRunner implements FreshRunner {
  private channel: Channel | undefined;

  constructor(
    private readonly host: Host,
    private readonly supervisor: string,
    private readonly program: Program,
  ) {}

  get pid(): number | undefined {
    return this.channel?.pid;
  }

  async run(job: Job): Promise<Ending> {
    if (!this.channel?.alive) {
      this.close();
      const { residentMegabytes, outputBytes, startsIn = '', command } = this.program;
      const words = [
        this.supervisor,
        String(Math.ceil(residentMegabytes)),
        String(outputBytes),
        String(this.host.sandbox ? MOST_PROCESSES : 0),
        startsIn,
        ...command,
      ];
      this.channel = new Channel(server(this.host, this.program, words, { readable: [this.supervisor] }));
    }
    const { channel } = this;
    const { filesToRead = [], readBytes = READ_BYTES } = job;
    const numbers = [
      job.cpuSeconds * 1000,
      (job.asleepSeconds ?? job.cpuSeconds) * 1000,
      job.arguments?.length ?? 0,
      Object.keys(job.files ?? {}).length,
      filesToRead.length,
      readBytes,
    ];
    if (await channel.ready()) {
      // The supervisor keeps the real limits. This patience is for a program that stops the supervisor.
      const patience = 60 + 50 * job.cpuSeconds + (job.asleepSeconds ?? 0);
      const blobs = blobsOf({ ...job, arguments: argumentsIn(channel.workFolder, job) });
      await channel.send(encodeRequest(numbers, [...blobs, ...filesToRead]), patience);
    }
    if (this.channel !== channel) throw new RunnerFailure('the run was stopped');
    if (!channel.alive) throw new RunnerFailure('the process that runs it was ended', this.program.folder);

    const header = channel.read(0, HEADER_BYTES);
    const [code, signal, micros, peakKb, stop, leftChildren, outputBytes, errorBytes, unreadBytes] = Array.from(
      { length: HEADER_BYTES / 4 },
      (_, field) => header.readUInt32LE(4 * field),
    );
    const keptBytes = STOPS[stop] === 'none' ? outputBytes : Math.min(outputBytes, KEPT_OF_STOPPED_OUTPUT);
    let at = HEADER_BYTES + outputBytes + errorBytes;
    const nextFile = (): string | undefined => {
      const length = channel.read(at, 4).readUInt32LE();
      at += 4;
      if (length === NO_FILE) return undefined;
      at += length;
      return losslessText(channel.read(at - length, length));
    };
    return {
      stop: STOPS[stop],
      code,
      signal,
      seconds: micros / 1e6,
      megabytes: peakKb / 1024,
      leftChildren: leftChildren === 1,
      stdout: losslessText(channel.read(HEADER_BYTES, keptBytes)),
      stderr: channel.read(HEADER_BYTES + outputBytes, errorBytes).toString(),
      ...filesRead(job.filesToRead, nextFile),
      ...(job.countsUnread && { unreadBytes }),
    };
  }

  close(): void {
    this.channel?.close();
    this.channel = undefined;
  }
}
