// A job object holds a process and all that it starts. Windows ends them when the job's last handle closes, so none
// outlives the harness, even one that is killed.

import { threadId } from 'node:worker_threads';
import { CloseHandle, type Handle, kernel, readWide, UNITS_PER_SECOND, writeWide } from './api.js';

const CreateJobObjectW = kernel<[null, name: string | null]>('intptr_t CreateJobObjectW(void *, str16)');
const OpenJobObjectW = kernel<[access: number, inherit: 0, name: string]>(
  'intptr_t OpenJobObjectW(uint32_t, int, str16)',
);
const SetInformationJobObject = kernel<[Handle, kind: number, Buffer, bytes: number]>(
  'int SetInformationJobObject(intptr_t, int, void *, uint32_t)',
);
const QueryInformationJobObject = kernel<[Handle, kind: number, Buffer, bytes: number, null]>(
  'int QueryInformationJobObject(intptr_t, int, void *, uint32_t, void *)',
);
const AssignProcessToJobObject = kernel<[job: Handle, process: Handle]>(
  'int AssignProcessToJobObject(intptr_t, intptr_t)',
);
const TerminateJobObject = kernel<[Handle, status: number]>('int TerminateJobObject(intptr_t, uint32_t)');

const INFORMATION = { accounting: 1, processIds: 3, limits: 9 };
const LIMIT = { jobTime: 0x4, processes: 0x8, jobMemory: 0x200, noCrashDialog: 0x400, endOnClose: 0x2000 };
/** JOBOBJECT_EXTENDED_LIMIT_INFORMATION */
const LIMITS = { bytes: 144, jobTime: 8, flags: 16, processes: 40, jobMemory: 120 };
/** JOBOBJECT_BASIC_ACCOUNTING_INFORMATION */
const ACCOUNTING = { bytes: 48, userTime: 0, kernelTime: 8 };
/** JOBOBJECT_BASIC_PROCESS_ID_LIST */
const IDS = { count: 4, first: 8 };
const MAY_TERMINATE = 0x8;

export const MOST_PROCESSES = 128;
/** The status of a process that we ended. */
export const ENDED_BY_US = 128 + 9;

/** Windows itself holds a job to these. */
export interface JobLimits {
  readonly cpuSeconds?: number;
  /** Windows counts memory that was asked for, whether it is used or not. */
  readonly committedMegabytes?: number;
}

function createJob(name: string | null, flags: number, limits = Buffer.alloc(LIMITS.bytes)): Handle {
  const job = CreateJobObjectW(null, name);
  limits.writeUInt32LE(flags | LIMIT.endOnClose, LIMITS.flags);
  SetInformationJobObject(job, INFORMATION.limits, limits, limits.length);
  return job;
}

const nameOfThreadJob = (thread: number): string => `banrye-${process.pid}-${thread}`;
/** A thread that is terminated closes no handle, so its jobs lie inside one that another thread can find by name. */
let threadJob: Handle | undefined;

export function endThoseOf(thread: number): void {
  const job = OpenJobObjectW(MAY_TERMINATE, 0, nameOfThreadJob(thread));
  if (!job) return;
  TerminateJobObject(job, ENDED_BY_US);
  CloseHandle(job);
}

export class JobObject {
  private readonly handle: Handle;

  constructor({ cpuSeconds, committedMegabytes }: JobLimits) {
    const limits = Buffer.alloc(LIMITS.bytes);
    writeWide(limits, LIMITS.jobTime, (cpuSeconds ?? 0) * UNITS_PER_SECOND);
    writeWide(limits, LIMITS.jobMemory, (committedMegabytes ?? 0) * 2 ** 20);
    limits.writeUInt32LE(MOST_PROCESSES, LIMITS.processes);
    const chosen = (cpuSeconds ? LIMIT.jobTime : 0) | (committedMegabytes ? LIMIT.jobMemory : 0);
    this.handle = createJob(null, chosen | LIMIT.processes | LIMIT.noCrashDialog, limits);
  }

  /** Returns whether Windows allowed it. */
  take(process: Handle): boolean {
    threadJob ??= createJob(nameOfThreadJob(threadId), 0);
    AssignProcessToJobObject(threadJob, process);
    return AssignProcessToJobObject(this.handle, process) !== 0;
  }

  /** Of all its processes, those that have ended too. */
  get cpuSeconds(): number {
    const accounts = this.query(INFORMATION.accounting, ACCOUNTING.bytes);
    return (readWide(accounts, ACCOUNTING.userTime) + readWide(accounts, ACCOUNTING.kernelTime)) / UNITS_PER_SECOND;
  }

  get pids(): number[] {
    const list = this.query(INFORMATION.processIds, IDS.first + 8 * MOST_PROCESSES);
    return Array.from({ length: list.readUInt32LE(IDS.count) }, (_, at) => readWide(list, IDS.first + 8 * at));
  }

  /** Ends its processes. */
  close(): void {
    TerminateJobObject(this.handle, ENDED_BY_US);
    CloseHandle(this.handle);
  }

  private query(kind: number, bytes: number): Buffer {
    const answer = Buffer.alloc(bytes);
    QueryInformationJobObject(this.handle, kind, answer, bytes, null);
    return answer;
  }
}
