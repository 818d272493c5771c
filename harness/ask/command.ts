// Runs the user's command on one request.

import { UserError } from '../base/errors.js';
import { duration, oneLine } from '../base/text.js';
import { system } from '../exec/system/index.js';

export const ASK_SECONDS = 600;
const MOST_REPLY_BYTES = 2 ** 20;
const KEPT_COMPLAINT = 400;
/** A server that the command has started may hold its output open after the command has ended. */
const LINGER_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** The shell's statuses. */
const SHELL_CAUSES: Partial<Record<number, string>> = { 126: 'cannot be run', 127: 'was not found' };

export interface Command {
  /** A line for the shell. */
  readonly line: string;
  readonly folder: string;
  readonly seconds: number;
  readonly interrupt: AbortSignal;
}

/** Throws `UserError` with the cause if the command gives no reply. The line may hold a key, so no message repeats it. */
export function replyTo(request: string, { line, folder, seconds, interrupt }: Command): Promise<string> {
  const failure = (cause: string): UserError => new UserError(`the command of --ask ${cause}`);
  if (interrupt.aborted) return Promise.reject(failure('was interrupted'));
  return new Promise((resolve, reject) => {
    const { child, end } = system.shell.start(line, folder);
    const chunks: Buffer[] = [];
    let bytes = 0;
    let complaint = '';
    let lingering: NodeJS.Timeout | undefined;
    const release = (): void => {
      clearTimeout(limit);
      clearTimeout(lingering);
      interrupt.removeEventListener('abort', onInterrupt);
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const stop = (cause: string): void => {
      end();
      release();
      reject(failure(cause));
    };
    const onInterrupt = (): void => stop('was interrupted');
    const limit = setTimeout(
      () => stop(`did not end within ${duration(seconds)}. If it needs longer, give --ask-time.`),
      Math.min(1000 * seconds, LONGEST_TIMER_MS),
    );
    const onEnd = (status: number | null, signal: string | null): void => {
      release();
      const reply = Buffer.concat(chunks).toString();
      const said = oneLine((complaint.trim() || reply.trim()).slice(-KEPT_COMPLAINT));
      const cause = signal ? `was ended by ${signal}` : (SHELL_CAUSES[status ?? 0] ?? `failed with status ${status}`);
      if (status === 0 && reply.trim()) resolve(reply);
      else reject(failure(`${status === 0 ? 'printed nothing' : cause}${said && `: ${said}`}`));
    };
    interrupt.addEventListener('abort', onInterrupt);
    child.on('error', (error) => stop(`could not be started: ${error.message}`));
    child.on('exit', (status, signal) => {
      lingering = setTimeout(onEnd, LINGER_MS, status, signal);
    });
    child.on('close', onEnd);
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MOST_REPLY_BYTES) stop(`printed over ${MOST_REPLY_BYTES / 2 ** 20} MB, which is no reply`);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      complaint = (complaint + text).slice(-2 * KEPT_COMPLAINT);
    });
    // A command that ends without reading its request is judged by its status and its reply.
    child.stdin.on('error', () => {});
    child.stdin.end(request);
  });
}
