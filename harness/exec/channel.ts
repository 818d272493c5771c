import { fstatSync, ftruncateSync } from 'node:fs';
import { losslessBytes } from '../base/bytes.js';
import { readPart, writeWhole } from './descriptors.js';
import type { Call } from './program.js';
import type { Server, StartServer } from './system/processes.js';

const START_SECONDS = 30;
const [READY, PRELUDE_BEGINS] = Buffer.from('\n<');
/** The most that a request's number and Node's timers can hold. A limit beyond them is as good as none. */
const MOST_NUMBER = 2 ** 32 - 1;
const MOST_TIMER_MS = 2 ** 31 - 1;

/** The input, each argument, and each file's name and content. */
export const blobsOf = ({ input, arguments: words = [], files = {} }: Call): string[] => [
  input,
  ...words,
  ...Object.entries(files).flat(),
];

/** Little-endian 32-bit numbers, then each blob after its length in bytes. */
export function encodeRequest(numbers: readonly number[], texts: readonly string[]): Buffer {
  const blobs = texts.map(losslessBytes);
  let size = 4 * numbers.length;
  for (const blob of blobs) size += 4 + Buffer.byteLength(blob);
  const request = Buffer.allocUnsafe(size);
  let at = 0;
  for (const number of numbers) at = request.writeUInt32LE(Math.min(Math.ceil(number), MOST_NUMBER), at);
  for (const blob of blobs) {
    const length = typeof blob === 'string' ? request.write(blob, at + 4) : blob.copy(request, at + 4);
    at = request.writeUInt32LE(length, at) + length;
  }
  return request;
}

/**
 * A long-lived server beside a program. It reads a request from one file and writes results to another. A byte
 * starts it, and it answers with one when it is ready; each system's server.ts says where it finds all three.
 * Because results are in a file, those written before a crash survive it. A warm server sends `<` and `>` around
 * the program's prelude: what it does before its first read, which is run once for many cases.
 */
export class Channel {
  alive = true;
  private readonly server: Server;
  private hasFiles = true;
  private inPrelude = false;
  private quietSeconds = 0;
  private wake: (() => void) | undefined;
  private started: Promise<void> | undefined;

  constructor(start: StartServer) {
    this.server = start((bytes) => {
      this.quietSeconds = 0;
      this.inPrelude = bytes.at(-1) === PRELUDE_BEGINS;
      if (bytes.includes(READY)) this.wake?.();
    });
    void this.server.exited.then(() => this.stop());
    this.started = this.reply(START_SECONDS);
  }

  /** Resolves to false if the server died before it was ready. */
  async ready(): Promise<boolean> {
    await this.started;
    return this.alive;
  }

  /**
   * Resolves when the server is done or dead. It is ended if its results do not grow for `patience` seconds.
   * A prelude has `preludeSeconds` more.
   */
  async send(request: Buffer, patience: number, preludeSeconds = 0): Promise<void> {
    writeWhole(this.server.request, request);
    ftruncateSync(this.server.results, 0);
    const replied = this.reply(patience, preludeSeconds);
    this.server.wake();
    await replied;
  }

  get pid(): number | undefined {
    return this.server.pid;
  }

  get workFolder(): string {
    return this.server.workFolder;
  }

  get resultBytes(): number {
    return this.hasFiles ? fstatSync(this.server.results).size : 0;
  }

  read(from: number, length: number): Buffer {
    return this.hasFiles ? readPart(this.server.results, from, length) : Buffer.alloc(0);
  }

  close(): void {
    this.stop();
    if (this.hasFiles) this.server.closeFiles();
    this.hasFiles = false;
  }

  private stop(): void {
    this.alive = false;
    this.server.end();
    this.wake?.();
  }

  private reply(patience: number, preludeSeconds = 0): Promise<void> {
    const TICKS = 4;
    let size = 0;
    this.quietSeconds = 0;
    // Ticks are counted, not timed, so a machine that slept has lost one tick and no more.
    const watchdog = setInterval(
      () => {
        this.quietSeconds = size === this.resultBytes ? this.quietSeconds + patience / TICKS : 0;
        size = this.resultBytes;
        if (this.quietSeconds >= patience + (this.inPrelude ? preludeSeconds : 0)) this.stop();
      },
      Math.min((patience * 1000) / TICKS, MOST_TIMER_MS),
    );
    return new Promise((resolve) => {
      this.wake = () => {
        clearInterval(watchdog);
        resolve();
      };
      if (!this.alive) this.wake();
    });
  }
}
