// A dialogue's pipes are new for each run, so that no run meets what an earlier one left open. A warm runner gets the
// start of their names as its case's input. It opens `in` and then `out`, and closes both before it gives its result.

import { constants, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../../program.js';
import type { Activity, PipeEnds, Pipes } from '../pipes.js';
import { activityOf } from './activity.js';
import { InputPipe } from './input-pipe.js';
import { JudgedStream } from './line-ends.js';
import { NamedPipe, newPipeName } from './named-pipe.js';
import { rowsOf } from './process-table.js';
import { ProcessTree } from './tree.js';

const RESULT_FILE = 'interactor-result';
/** How long the output may stay open after its run. Ticks are counted, so that a busy thread misses no last words. */
const LINGER = { ticks: 50, tickMs: 10 };

/** The other ends, to be a fresh process's input and output. The caller closes them. */
export function connectTo([input, output]: NonNullable<Job['pipes']>): [number, number] {
  const ends: [number, number] = [openSync(input, constants.O_RDONLY), openSync(output, constants.O_WRONLY)];
  writeSync(ends[1], '.');
  return ends;
}

class NamedEnds implements PipeEnds {
  readonly job: Partial<Job>;
  hasClosedOutput = false;
  private readonly input: InputPipe;
  private readonly output: NamedPipe;
  private readonly lines: JudgedStream;
  private onClosed = (): void => {};
  private cpuSeconds = 0;

  constructor(hear: (bytes: Buffer) => void) {
    const stem = `${newPipeName()}-`;
    const pipes = [`${stem}in`, `${stem}out`] as const;
    this.job = { input: stem, pipes };
    this.lines = new JudgedStream(hear);
    this.input = new InputPipe(pipes[0]);
    const noteClosed = (): void => {
      this.lines.flush();
      this.hasClosedOutput = true;
      this.onClosed();
    };
    this.output = new NamedPipe(
      (socket) =>
        socket
          .on('data', (bytes: Buffer) => this.lines.write(bytes))
          .once('end', noteClosed)
          .once('error', noteClosed),
      pipes[1],
    );
  }

  get hasBacklog(): boolean {
    return this.input.hasBacklog;
  }

  noteConnected(): void {
    this.input.noteConnected();
  }

  activityBelow(pid: number | undefined): Activity {
    const tree = ProcessTree.of(pid);
    // The table of processes is slow to read, so the job's clock is asked first.
    if (!tree || this.hasMovedTo(tree.usage.cpuSeconds)) return 'working';
    const rows = rowsOf(tree.pids);
    if (this.hasMovedTo(rows.reduce((sum, { cpuSeconds }) => sum + cpuSeconds, 0))) return 'working';
    const activity = activityOf(
      rows.flatMap(({ threads }) => threads),
      this.input.look(),
    );
    if (activity === 'reading') this.lines.flush();
    return activity;
  }

  send(text: string): void {
    this.input.write(text);
  }

  closeInput(): void {
    this.input.end();
  }

  async drain(): Promise<void> {
    const closed = new Promise<void>((resolve) => {
      this.onClosed = resolve;
    });
    for (let tick = 0; tick < LINGER.ticks && !this.hasClosedOutput; tick++)
      await Promise.race([closed, sleep(LINGER.tickMs)]);
    this.lines.flush();
  }

  close(): void {
    this.output.close();
    this.input.destroy();
  }

  private hasMovedTo(cpuSeconds: number): boolean {
    const hasMoved = cpuSeconds > this.cpuSeconds;
    if (hasMoved) this.cpuSeconds = cpuSeconds;
    return hasMoved;
  }
}

export const windowsPipes: Pipes = {
  resultPath: RESULT_FILE,
  prepare: () => ({ outputFiles: [RESULT_FILE] }),
  open: (_, hear) => new NamedEnds(hear),
};
