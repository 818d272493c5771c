// The pipe to a program in a dialogue. Node's own pipes hide their handles, and this one must be asked about its quota.

import { Socket } from 'node:net';
import { declare, type Handle, kernel } from './api.js';

const CreateNamedPipeW = kernel<
  [name: string, openMode: number, pipeMode: number, instances: 1, outBytes: number, inBytes: number, 0, null]
>('intptr_t CreateNamedPipeW(str16, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, void *)');
const NtQueryInformationFile = declare<[Handle, status: Buffer, answer: Buffer, bytes: number, kind: number]>(
  'ntdll.dll',
  'uint32_t NtQueryInformationFile(intptr_t, void *, void *, uint32_t, int)',
);
const descriptorOf = declare<[Handle]>(null, 'int uv_open_osfhandle(intptr_t)');

const OPEN = { bothWays: 0x3, firstInstance: 0x80000, overlapped: 0x40000000 };
const LOCAL_CLIENTS = 0x8;
const QUOTA = 65536;
const NO_HANDLE = -1;
/** FILE_PIPE_LOCAL_INFORMATION */
const PIPE = { kind: 24, bytes: 40, outboundQuota: 24, quotaLeft: 28 };
const STATUS_BLOCK_BYTES = 16;

/** `untouched` holds all that was ever sent, so its reader has not begun. */
export type PipeState = 'awaited' | 'untouched' | 'unclear';

export class InputPipe {
  private readonly handle: Handle;
  private readonly socket: Socket;
  private isOpen = true;
  private sentBytes = 0;
  /** No more than so many bytes were sent and not read. */
  private mostUnread = 0;

  constructor(name: string) {
    const mode = OPEN.bothWays | OPEN.firstInstance | OPEN.overlapped;
    this.handle = CreateNamedPipeW(name, mode, LOCAL_CLIENTS, 1, QUOTA, QUOTA, 0, null);
    if (this.handle === NO_HANDLE) throw new Error('Windows could not make a pipe');
    this.socket = new Socket({ fd: descriptorOf(this.handle), readable: false }).on('error', () => {});
    this.socket.cork();
  }

  /** Nothing can be written before the other end is open. */
  noteConnected(): void {
    this.socket.uncork();
  }

  get hasBacklog(): boolean {
    return this.socket.writableLength > 0;
  }

  write(text: string): void {
    if (!this.isOpen) return;
    const bytes = Buffer.from(text);
    this.sentBytes += bytes.length;
    this.mostUnread += bytes.length;
    this.socket.write(bytes);
    this.look();
  }

  /** A read that waits takes up quota, as unread bytes do. So one waits if more is taken than can be unread. */
  look(): PipeState {
    const taken = this.quotaTaken();
    if (taken === undefined) return 'unclear';
    const isAwaited = taken > this.mostUnread;
    this.mostUnread = Math.min(this.mostUnread, (isAwaited ? 0 : taken) + this.socket.writableLength);
    if (isAwaited) return 'awaited';
    return taken > 0 && taken === this.sentBytes ? 'untouched' : 'unclear';
  }

  /** Closes it once all is written. What is in the pipe can still be read. */
  end(): void {
    if (this.isOpen && this.hasBacklog) this.socket.write('', () => this.destroy());
    else if (this.isOpen) this.destroy();
    this.isOpen = false;
  }

  destroy(): void {
    this.isOpen = false;
    this.socket.destroy();
  }

  private quotaTaken(): number | undefined {
    if (this.socket.destroyed) return undefined;
    const answer = Buffer.alloc(PIPE.bytes);
    const failure = NtQueryInformationFile(
      this.handle,
      Buffer.alloc(STATUS_BLOCK_BYTES),
      answer,
      PIPE.bytes,
      PIPE.kind,
    );
    return failure ? undefined : answer.readUInt32LE(PIPE.outboundQuota) - answer.readUInt32LE(PIPE.quotaLeft);
  }
}
