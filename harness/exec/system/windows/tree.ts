// A process and all that it starts.

import { CloseHandle, type Handle, kernel, OpenProcess, readWide, WaitForSingleObject } from './api.js';
import { createProcess, type Start } from './create-process.js';
import { ENDED_BY_US, type JobLimits, JobObject } from './job.js';
import { rowsOf } from './process-table.js';

const GetExitCodeProcess = kernel<[Handle, status: Buffer]>('int GetExitCodeProcess(intptr_t, void *)');
const GetProcessMemoryInfo = kernel<[Handle, Buffer, bytes: number]>(
  'int K32GetProcessMemoryInfo(intptr_t, void *, uint32_t)',
);

/** PROCESS_MEMORY_COUNTERS */
const MEMORY = { bytes: 72, peakResident: 8 };
const MAY_QUERY = 0x1000;
const HAS_ENDED = 0;
const POLL_MS = 50;
/** A process closes its pipes a moment before Windows says that it has ended. */
const ENDING_MS = 15;

export interface Usage {
  readonly cpuSeconds: number;
  /** The peak of the largest process's resident memory. A judge does not count what is asked for and never used. */
  readonly megabytes: number;
}

function peakMegabytesOf(handle: Handle): number {
  const counters = Buffer.alloc(MEMORY.bytes);
  GetProcessMemoryInfo(handle, counters, counters.length);
  return readWide(counters, MEMORY.peakResident) / 2 ** 20;
}

/** By the ids of their first processes. */
const running = new Map<number | undefined, ProcessTree>();

export class ProcessTree {
  static of(pid: number | undefined): ProcessTree | undefined {
    return running.get(pid);
  }

  readonly pid: number;
  /** The first process's exit status. */
  readonly exited: Promise<number>;
  private readonly job: JobObject;
  private readonly handle: Handle;
  private readonly poll: NodeJS.Timeout;
  /** Each process that was seen is held open until its peak has been read after its end. */
  private readonly members = new Map<number, Handle>();
  private readonly tableSeconds = new Map<number, number>();
  private seen: Usage = { cpuSeconds: 0, megabytes: 0 };
  private settle: (status: number) => void = () => {};
  private isOver = false;

  /** Throws `StartFailure`. */
  constructor(start: Start, limits: JobLimits = {}) {
    this.job = new JobObject(limits);
    try {
      ({ pid: this.pid, handle: this.handle } = createProcess(start, this.job));
    } catch (error) {
      this.job.close();
      throw error;
    }
    running.set(this.pid, this);
    this.members.set(this.pid, this.handle);
    this.exited = new Promise((resolve) => {
      this.settle = resolve;
    });
    this.poll = setInterval(() => this.noteEnd(0), POLL_MS);
  }

  /** The processes that run now. */
  get pids(): number[] {
    return this.isOver ? [] : this.job.pids;
  }

  /** Call this when a pipe of the process closes. Nothing else tells Node at once that the process has ended. */
  expectEnd(): void {
    this.noteEnd(ENDING_MS);
  }

  get usage(): Usage {
    if (this.isOver) return this.seen;
    const { pids } = this;
    for (const pid of pids.filter((each) => !this.members.has(each))) {
      const handle = OpenProcess(MAY_QUERY, 0, pid);
      if (handle) this.members.set(pid, handle);
    }
    const inTable = [...this.tableSeconds.values()].reduce((sum, seconds) => sum + seconds, 0);
    this.seen = {
      cpuSeconds: Math.max(this.job.cpuSeconds, inTable),
      megabytes: Math.max(this.seen.megabytes, ...[...this.members.values()].map(peakMegabytesOf)),
    };
    // A warm runner may start a process for each case, all night.
    for (const [pid, handle] of this.members) {
      if (pid === this.pid || pids.includes(pid)) continue;
      CloseHandle(handle);
      this.members.delete(pid);
    }
    return this.seen;
  }

  /**
   * Whether it has used the CPU since its usage was last read, or waits for a core. The table of processes is read only
   * when the job's clock stands still. Wine keeps no such clock, so the table's times count too.
   */
  isWorking(): boolean {
    const before = this.seen.cpuSeconds;
    if (this.usage.cpuSeconds > before) return true;
    const rows = rowsOf(this.pids);
    for (const { pid, cpuSeconds } of rows) if (cpuSeconds > 0) this.tableSeconds.set(pid, cpuSeconds);
    return this.usage.cpuSeconds > before || rows.some(({ threads }) => threads.includes('working'));
  }

  end(): void {
    if (this.isOver) return;
    this.isOver = true;
    running.delete(this.pid);
    this.job.close();
    // Its files are free, and its pipes closed, only once it is gone.
    WaitForSingleObject(this.handle, 1000);
    clearInterval(this.poll);
    this.settle(ENDED_BY_US);
    for (const handle of this.members.values()) CloseHandle(handle);
  }

  private noteEnd(withinMs: number): void {
    if (this.isOver || WaitForSingleObject(this.handle, withinMs) !== HAS_ENDED) return;
    const status = Buffer.alloc(4);
    GetExitCodeProcess(this.handle, status);
    clearInterval(this.poll);
    this.settle(status.readUInt32LE());
  }
}
