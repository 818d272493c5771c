import { execFile } from 'node:child_process';
import { closeSync, fstatSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { losslessBytes } from '../../../base/bytes.js';
import { readPart, writeWhole } from '../../descriptors.js';
import { filesLeftIn, layFiles, outputIn, shortened, unreadIn } from '../../job-files.js';
import {
  argumentsIn,
  type Ending,
  type FreshRunner,
  type Host,
  type Job,
  type Program,
  RunnerFailure,
} from '../../program.js';
import { runtimePath } from '../../runtimes.js';
import { openNameless, ProcessGroup } from './group.js';

const TICK_SECONDS = 0.1;
/** Where there is no `ps`, a program is taken to be asleep after this many times its limit. */
const ASLEEP_FACTOR = 5;

interface Usage {
  working: boolean;
  megabytes: number;
  seconds: number;
}

/** What `ps` shows of a process group, if there is a `ps`. */
function usageOf(group: number | undefined): Promise<Usage | undefined> {
  return new Promise((resolve) => {
    execFile('/bin/ps', ['-A', '-o', 'pgid=,rss=,stat=,time='], (error, table) => {
      const rows = table.split('\n').map((row) => row.trim().split(/\s+/));
      const members = rows.filter(([id]) => Number(id) === group);
      const secondsOf = (clock: string): number => clock.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
      if (error || members.length === 0) return resolve(undefined);
      resolve({
        working: members.some((row) => /^[RDU]/.test(row[2])),
        megabytes: Math.max(...members.map((row) => Number(row[1]))) / 1024,
        seconds: Math.max(...members.map((row) => secondsOf(row[3]))),
      });
    });
  });
}

/** The second line of the shell's `times` has its children's user and system time. */
export const childSeconds = (times: string): number =>
  [...(times.split('\n')[1] ?? '').matchAll(/(\d+)m([\d.]+)s/g)].reduce((sum, [, m, s]) => sum + 60 * +m + +s, 0);

/** Fresh processes with nothing but Node, a POSIX shell and `ps`. It sees memory only in runs that last a tick. */
export class PortableRunner implements FreshRunner {
  private group: ProcessGroup | undefined;

  constructor(
    private readonly host: Host,
    private readonly program: Program,
  ) {}

  get pid(): number | undefined {
    return this.group?.child.pid;
  }

  async run(job: Job): Promise<Ending> {
    const files = [0, 1, 3].map(() => openNameless(this.host));
    try {
      return await this.runWith(job, files);
    } finally {
      this.close();
      for (const file of files) closeSync(file);
    }
  }

  private async runWith(job: Job, [input, output, times]: number[]): Promise<Ending> {
    writeWhole(input, Buffer.from(losslessBytes(job.input)));
    const group = new ProcessGroup(
      this.host,
      this.program,
      (folder) => ['/bin/sh', runtimePath('timed.sh'), ...this.program.command, ...argumentsIn(folder, job)],
      [input, output, 'pipe', times, 'ignore', 'ignore'],
      { cpuSeconds: job.cpuSeconds + 0.1, fileBytes: this.program.outputBytes + 512, startsIn: this.program.startsIn },
      (job.files || job.filesToRead) && ((folder) => layFiles(folder, job)),
    );
    this.group = group;
    let stderr = '';
    const errorsRead = new Promise((resolve) => group.child.stderr?.once('close', resolve));
    group.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      stderr = shortened(stderr + text);
    });

    const seen = await this.watch(group, job, output);
    if (this.group !== group) throw new RunnerFailure('the run was stopped');
    if (!group.child.pid) throw new RunnerFailure('the process that runs it was ended', this.program.folder);
    const files = filesLeftIn(group.folder, job);
    group.end();
    await Promise.race([errorsRead, sleep(200, undefined, { ref: false })]);
    group.child.stderr?.destroy();

    const { size } = fstatSync(output);
    const status = group.child.exitCode ?? 128 + 9;
    const seconds = Math.max(seen.seconds, childSeconds(readPart(times, 0, 256).toString()));
    const stop = size > this.program.outputBytes ? 'output' : seconds > job.cpuSeconds ? 'time' : seen.stop;
    // A shell reports death by signal n as 128 + n.
    const signal = status > 128 && status < 160 ? status - 128 : 0;
    return {
      stop,
      code: signal ? 0 : status,
      signal,
      seconds,
      megabytes: seen.megabytes,
      leftChildren: false,
      stdout: outputIn(output, stop),
      stderr,
      ...files,
      ...unreadIn(input, job),
    };
  }

  private async watch(
    group: ProcessGroup,
    job: Job,
    output: number,
  ): Promise<Pick<Ending, 'stop' | 'seconds' | 'megabytes'>> {
    const seen = { stop: 'none' as Ending['stop'], seconds: 0, megabytes: 0 };
    const exited = group.exited.then(() => true);
    let asleep = 0;
    while (seen.stop === 'none' && !(await Promise.race([exited, sleep(TICK_SECONDS * 1000, false)]))) {
      const usage = await usageOf(group.child.pid);
      // `ps` shows one thread's state, and whole seconds: a program whose clock moves is awake too.
      if (usage && usage.seconds > seen.seconds) asleep = 0;
      else if (!usage?.working) asleep += usage ? TICK_SECONDS : TICK_SECONDS / ASLEEP_FACTOR;
      seen.seconds = Math.max(seen.seconds, usage?.seconds ?? 0);
      seen.megabytes = Math.max(seen.megabytes, usage?.megabytes ?? 0);
      if (asleep > (job.asleepSeconds ?? job.cpuSeconds) + 2) seen.stop = 'asleep';
      if (seen.megabytes > this.program.residentMegabytes) seen.stop = 'memory';
      if (fstatSync(output).size > this.program.outputBytes) seen.stop = 'output';
    }
    return seen;
  }

  close(): void {
    this.group?.end();
    this.group = undefined;
  }
}
