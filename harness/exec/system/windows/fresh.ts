import { closeSync, fstatSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import { losslessBytes } from '../../../base/bytes.js';
import { writeWhole } from '../../descriptors.js';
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
import { confinementOf } from '../processes.js';
import { StartFailure } from './create-process.js';
import { MOST_PROCESSES } from './job.js';
import { asJudged } from './line-ends.js';
import { connectTo } from './pipes.js';
import { RunFolder } from './run-folder.js';
import { type Listening, placeOf, startListening } from './start.js';
import { endingOf, isInterrupted, whyNeverStarted } from './status.js';
import type { ProcessTree } from './tree.js';

const TICK_SECONDS = 0.02;
/** The runner stops a program at its limits. The job's own limits lie further out, for when the runner is held up. */
const JOB_SPARE = { cpuSeconds: 1, megabytes: 4096 };
/** A program that has just started may wait for a virus scanner. */
const SPARE_ASLEEP_SECONDS = 2;

/** Fresh processes, each in a job object of its own. */
export class JobRunner implements FreshRunner {
  private tree: ProcessTree | undefined;

  constructor(
    private readonly host: Host,
    private readonly program: Program,
  ) {}

  get pid(): number | undefined {
    return this.tree?.pid;
  }

  async run(job: Job): Promise<Ending> {
    const folder = new RunFolder(this.host);
    try {
      return await this.runIn(folder, job);
    } finally {
      this.close();
      folder.remove();
    }
  }

  private async runIn(folder: RunFolder, job: Job): Promise<Ending> {
    const [input, output] = [folder.open('input'), folder.open('output')];
    writeWhole(input, Buffer.from(losslessBytes(job.input)));
    layFiles(folder.work, job);
    const decoder = new StringDecoder();
    let stderr = '';
    const { tree, finish } = this.start(folder, job, [input, output], (bytes) => {
      stderr = shortened(stderr + decoder.write(bytes));
    });
    this.tree = tree;

    const watched = await this.watch(tree, job, output);
    const { cpuSeconds: seconds, megabytes } = tree.usage;
    const leftChildren = watched === 'none' && tree.pids.some((pid) => pid !== tree.pid);
    await finish();
    const status = await tree.exited;
    if (this.tree !== tree) throw new RunnerFailure('the run was stopped');
    if (isInterrupted(status)) throw new RunnerFailure('it was interrupted from the console', this.program.folder);
    const why = whyNeverStarted(status);
    if (why) throw new RunnerFailure(`Windows could not start it: ${why}`, this.program.folder);

    const stop = fstatSync(output).size > this.mostOutputBytes ? 'output' : seconds > job.cpuSeconds ? 'time' : watched;
    const stdout = asJudged(outputIn(output, stop));
    return {
      stop: stop === 'none' && Buffer.byteLength(stdout) > this.program.outputBytes ? 'output' : stop,
      ...endingOf(status),
      seconds,
      megabytes,
      leftChildren,
      stdout,
      stderr: asJudged(stderr),
      ...filesLeftIn(folder.work, job, asJudged),
      ...unreadIn(input, job),
    };
  }

  /** An output of line ends alone is twice as long here as on a judge. */
  private get mostOutputBytes(): number {
    return 2 * this.program.outputBytes;
  }

  private start(
    { work: folder, streamFiles }: RunFolder,
    job: Job,
    [input, output]: number[],
    hearErrors: (bytes: Buffer) => void,
  ): Listening {
    const { program } = this;
    const place = placeOf([...program.command, ...argumentsIn(folder, job)], {
      folder,
      ...confinementOf(program, { startsIn: program.startsIn, environment: job.pipes ? {} : streamFiles }),
    });
    const limits = {
      cpuSeconds: job.cpuSeconds + JOB_SPARE.cpuSeconds,
      committedMegabytes: 2 * program.residentMegabytes + JOB_SPARE.megabytes,
    };
    const piped = job.pipes && connectTo(job.pipes);
    const [from, to] = piped ?? [input, output];
    try {
      return startListening(place, (errors) => [from, to, errors], limits, hearErrors);
    } catch (error) {
      throw error instanceof StartFailure ? new RunnerFailure(error.message, program.folder) : error;
    } finally {
      for (const descriptor of piped ?? []) closeSync(descriptor);
    }
  }

  /** Ticks are counted and not timed, so that a machine that slept accuses no one. */
  private async watch(tree: ProcessTree, job: Job, output: number): Promise<Ending['stop']> {
    const exited = tree.exited.then(() => true);
    for (let asleep = 0; !(await Promise.race([exited, sleep(1000 * TICK_SECONDS, false)])); ) {
      if (!tree.isWorking()) asleep += TICK_SECONDS;
      const { cpuSeconds, megabytes } = tree.usage;
      if (fstatSync(output).size > this.mostOutputBytes) return 'output';
      if (megabytes > this.program.residentMegabytes) return 'memory';
      if (cpuSeconds > job.cpuSeconds) return 'time';
      if (tree.pids.length >= MOST_PROCESSES) return 'processes';
      if (asleep > (job.asleepSeconds ?? job.cpuSeconds) + SPARE_ASLEEP_SECONDS) return 'asleep';
    }
    return 'none';
  }

  close(): void {
    this.tree?.end();
    this.tree = undefined;
  }
}
