// A dialogue's pipes are the named pipes `in` and `out` of a folder.

import { execFileSync } from 'node:child_process';
import { closeSync, constants, existsSync, mkdirSync, openSync, readSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { codeOf } from '../../../base/errors.js';
import { activityBelow } from '../linux/activity.js';
import type { PipeEnds, Pipes } from '../pipes.js';

/** Descriptor 9 is what standard output was. Warm runners do the same. */
const CONNECT = 'exec 9>&1 <"$0/in" >"$0/out"; printf .; exec "$@"';

const chunk = Buffer.alloc(65536);

/** Reading from an empty pipe, or writing to a full one, moves no bytes. */
function bytesMovedBy(move: () => number): number {
  try {
    return move();
  } catch (error) {
    if (codeOf(error) !== 'EAGAIN') throw error;
    return 0;
  }
}

function drain(descriptor: number, take: (bytes: Buffer) => void): void {
  const read = (): number => bytesMovedBy(() => readSync(descriptor, chunk));
  for (let length = read(); length > 0; length = read()) take(chunk.subarray(0, length));
}

/** The pipe to a program. It is opened both ways, so that opening never blocks and writing never fails. */
class InputPipe {
  private readonly descriptor: number;
  /** Holds what does not fit into the pipe. Most dialogues need none, and making one costs as much as several turns. */
  private backlog: Socket | undefined;
  private isOpen = true;

  constructor(file: string) {
    this.descriptor = openSync(file, constants.O_RDWR | constants.O_NONBLOCK);
    drain(this.descriptor, () => {});
  }

  get hasBacklog(): boolean {
    return !!this.backlog?.writableLength;
  }

  write(text: string): void {
    if (!this.isOpen) return;
    const bytes = Buffer.from(text);
    const written = this.backlog ? 0 : bytesMovedBy(() => writeSync(this.descriptor, bytes));
    if (written === bytes.length) return;
    this.backlog ??= new Socket({ fd: this.descriptor, readable: false }).on('error', () => {});
    this.backlog.write(bytes.subarray(written));
  }

  /** Closes it once all is written. */
  end(): void {
    if (this.isOpen && this.backlog) this.backlog.write('', () => this.destroy());
    else if (this.isOpen) closeSync(this.descriptor);
    this.isOpen = false;
  }

  destroy(): void {
    if (this.backlog) this.backlog.destroy();
    else this.end();
    this.isOpen = false;
  }
}

class FolderEnds implements PipeEnds {
  readonly job = {};
  readonly activityBelow = activityBelow;
  hasClosedOutput = false;
  private readonly input: InputPipe;
  private readonly descriptor: number;
  private readonly output: Socket;
  /** Until the program has connected, a pipe with no writer would seem to have been closed. */
  private writer: number | undefined;

  constructor(
    folder: string,
    private readonly hear: (bytes: Buffer) => void,
  ) {
    this.input = new InputPipe(`${folder}/in`);
    this.descriptor = openSync(`${folder}/out`, constants.O_RDONLY | constants.O_NONBLOCK);
    this.writer = openSync(`${folder}/out`, constants.O_WRONLY | constants.O_NONBLOCK);
    drain(this.descriptor, () => {});
    this.output = new Socket({ fd: this.descriptor, writable: false }).on('data', hear).on('end', () => {
      this.hasClosedOutput = true;
    });
  }

  get hasBacklog(): boolean {
    return this.input.hasBacklog;
  }

  noteConnected(): void {
    this.closeWriter();
  }

  send(text: string): void {
    this.input.write(text);
  }

  closeInput(): void {
    this.input.end();
  }

  drain(): void {
    if (!this.output.destroyed) drain(this.descriptor, this.hear);
  }

  close(): void {
    this.closeWriter();
    this.output.destroy();
    this.input.destroy();
  }

  private closeWriter(): void {
    if (this.writer !== undefined) closeSync(this.writer);
    this.writer = undefined;
  }
}

export const posixPipes: Pipes = {
  resultPath: '/dev/fd/9',
  prepare({ readable, command }, folder) {
    if (!existsSync(folder)) {
      mkdirSync(folder, { recursive: true });
      execFileSync('mkfifo', ['in', 'out'], { cwd: folder });
    }
    return { readable: [...readable, folder], command: ['/bin/sh', '-c', CONNECT, folder, ...command] };
  },
  open: (folder, hear) => new FolderEnds(folder, hear),
};
