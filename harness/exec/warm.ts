// A batch request is four numbers: the cases, the memory limit in MB, and the arguments and the files of each case.
// Then come the blobs of each case: its input, each argument, and each file's name and content.
// Each result is three 32-bit numbers (fault, microseconds, length) and then the output.
// The fault is 0 for none, 2 for what may be a failed assertion, and 1 for any other.
// The microseconds leave out the program's prelude, where that is run once.
// A server stops a batch after a quarter of a second, so it may answer only the first cases.

import { losslessText } from '../base/bytes.js';
import { LIMITS } from '../base/limits.js';
import { blobsOf, Channel, encodeRequest } from './channel.js';
import type { Call, Host, Program, WarmRunner } from './program.js';
import { system } from './system/index.js';

const RECORD_BYTES = 12;
const ASSERTION = 2;
const MOST_PRELUDE_SECONDS = 10;
/** How many characters a batch may hold. A server's buffer has four bytes for each. */
export const WARM_INPUT_BYTES = 1 << 20;

/** In C and Rust an assertion ends a program as some other crashes do, so only a fresh process can tell them apart. */
export type WarmFault = { kind: 'fault'; mayBeAssertion?: boolean };

/** What a warm runner saw. It is a filter: only a fresh process gives a verdict. */
export type WarmResult = { kind: 'output'; stdout: string; seconds: number } | WarmFault | { kind: 'stuck' };

export class WarmServer {
  private channel: Channel | undefined;
  private argumentCount = 0;
  private hasRun = false;

  constructor(
    private readonly host: Host,
    private readonly program: Program,
    private readonly runner: WarmRunner,
  ) {}

  get pid(): number | undefined {
    return this.channel?.pid;
  }

  start(): Channel {
    if (!this.channel?.alive) {
      this.close();
      // A C program cannot be given more arguments later, so it starts with some to be replaced.
      const command = [...this.runner.command, ...Array<string>(this.argumentCount).fill('-')];
      const server = system.processes.server(this.host, this.program, command, {
        environment: {
          BANRYE_RUNNER: this.runner.name,
          BANRYE_OK_STATUS: String(this.program.okStatus ?? 0),
          BANRYE_OTHER_OK_STATUS: String(this.program.otherOkStatus ?? this.program.okStatus ?? 0),
          ...this.runner.environment,
        },
        dataMegabytes: this.runner.dataMegabytes,
        stackMegabytes: this.runner.stackMegabytes,
        fileBytes: LIMITS.outputBytes,
      });
      this.channel = new Channel(server);
    }
    return this.channel;
  }

  /** A server takes calls with one number of arguments. */
  expect({ arguments: words = [] }: Call): void {
    if (words.length !== this.argumentCount) this.close();
    this.argumentCount = words.length;
  }

  /** Answers at least the first call, unless the server cannot start. All have as many arguments and files. */
  async run(calls: readonly Call[], patience: number): Promise<WarmResult[] | undefined> {
    const [{ arguments: words = [], files = {} }] = calls;
    this.expect(calls[0]);
    const channel = this.start();
    if (!(await channel.ready())) return undefined;
    const began = performance.now();
    const extras = [words.length, Object.keys(files).length];
    const blobs = extras.some(Boolean) ? calls.flatMap(blobsOf) : calls.map(({ input }) => input);
    const { residentMegabytes, allowance } = this.program;
    const preludeSeconds =
      this.runner.isHurried && !this.hasRun ? 0 : Math.min(allowance.seconds, MOST_PRELUDE_SECONDS);
    this.hasRun = true;
    await channel.send(encodeRequest([calls.length, residentMegabytes, ...extras], blobs), patience, preludeSeconds);

    const bytes = channel.read(0, Math.min(channel.resultBytes, LIMITS.outputBytes));
    const results: WarmResult[] = [];
    for (let at = 0; at + RECORD_BYTES <= bytes.length && results.length < calls.length; ) {
      const end = at + RECORD_BYTES + bytes.readUInt32LE(at + 8);
      if (end > bytes.length) break;
      const stdout = system.processes.asJudged(losslessText(bytes, at + RECORD_BYTES, end));
      const seconds = bytes.readUInt32LE(at + 4) / 1e6;
      const fault = bytes.readUInt32LE(at);
      results.push(
        fault
          ? { kind: 'fault', ...(fault === ASSERTION && { mayBeAssertion: true }) }
          : { kind: 'output', stdout, seconds },
      );
      at = end;
    }
    if (results.length === 0 || (!channel.alive && results.length < calls.length)) {
      results.push({ kind: performance.now() - began >= patience * 900 ? 'stuck' : 'fault' });
    }
    return results;
  }

  close(): void {
    this.channel?.close();
    this.channel = undefined;
  }
}
