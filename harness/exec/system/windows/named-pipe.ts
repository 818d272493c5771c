import { randomUUID } from 'node:crypto';
import { constants, openSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';

export const newPipeName = (): string => String.raw`\\.\pipe\banrye-${randomUUID()}`;

/** A pipe that one process opens by its name. */
export class NamedPipe {
  private readonly listener = createServer();
  private socket: Socket | undefined;

  /** `connect` gets our end, once the other is open. */
  constructor(
    connect: (socket: Socket) => void,
    readonly name: string = newPipeName(),
  ) {
    this.listener.on('error', () => {}).listen({ path: this.name, exclusive: true });
    this.listener.once('connection', (socket) => {
      this.listener.close();
      this.socket = socket.on('error', () => {});
      connect(socket);
    });
  }

  /** The other end, to be a process's output. The caller closes it. */
  openToWrite(): number {
    return openSync(this.name, constants.O_WRONLY);
  }

  close(): void {
    this.listener.close();
    this.socket?.destroy();
  }
}
