// Node's own `spawn` cannot start a process suspended, so the process could start others before it is in a job.

import { koffi } from '../../../bundle.js';
import { CloseHandle, type Handle, handleOf, kernel, lastErrorOf, readWide, writeWide } from './api.js';
import { ENDED_BY_US, type JobObject } from './job.js';

const DuplicateHandle = kernel<
  [from: Handle, Handle, to: Handle, copy: Buffer, access: 0, inherit: 1, options: number]
>('int DuplicateHandle(intptr_t, intptr_t, intptr_t, void *, uint32_t, int, uint32_t)');
const InitializeProcThreadAttributeList = kernel<[list: Buffer, count: 1, 0, bytes: Buffer]>(
  'int InitializeProcThreadAttributeList(void *, uint32_t, uint32_t, void *)',
);
const UpdateProcThreadAttribute = kernel<
  [list: Buffer, 0, attribute: number, value: Buffer, bytes: number, null, null]
>('int UpdateProcThreadAttribute(void *, uint32_t, uintptr_t, void *, size_t, void *, void *)');
const CreateProcessW = kernel<
  [
    null,
    line: Buffer,
    null,
    null,
    inherit: 1,
    flags: number,
    environment: Buffer,
    folder: string,
    startup: Buffer,
    created: Buffer,
  ]
>('int CreateProcessW(str16, void *, void *, void *, int, uint32_t, void *, str16, void *, void *)');
const ResumeThread = kernel<[Handle]>('uint32_t ResumeThread(intptr_t)');
const TerminateProcess = kernel<[Handle, status: number]>('int TerminateProcess(intptr_t, uint32_t)');

const THIS_PROCESS = -1;
const SAME_ACCESS = 2;
const HANDLE_LIST = 0x20002;
/** A new group does not hear Ctrl-C, which would end a program as a crash does. It keeps our console, so no window opens. */
const CREATION = { suspended: 0x4, newGroup: 0x200, unicodeEnvironment: 0x400, extendedStartup: 0x80000 };
/** STARTUPINFOEXW */
const STARTUP = { bytes: 112, flags: 60, streams: 80, attributes: 104 };
const USES_STREAMS = 0x100;
/** PROCESS_INFORMATION */
const CREATED = { bytes: 24, process: 0, thread: 8, pid: 16 };

const CAUSES: Partial<Record<number, string>> = {
  2: 'the file was not found',
  3: 'its folder was not found',
  5: 'access was denied',
  32: 'another program holds the file',
  193: 'it is not a Windows program',
  206: 'its command line is too long',
  216: 'it was built for another processor',
  225: 'an antivirus program refused it',
  1260: 'a policy of this machine forbids it',
  4551: 'Smart App Control refused it',
};

export class StartFailure extends Error {
  constructor(windowsError: number) {
    super(`Windows could not start it: ${CAUSES[windowsError] ?? `error ${windowsError}`}`);
  }
}

export interface Start {
  readonly line: string;
  readonly folder: string;
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** Node's descriptors for its input, output and errors. */
  readonly streams: readonly [number, number, number];
}

/** These are used again, since Windows keeps pointers into them between calls, and a collection must not free them. */
const attributes = Buffer.alloc(256);
const inherited = Buffer.alloc(3 * 8);

function inheritable(descriptor: number): Handle {
  const copy = Buffer.alloc(8);
  DuplicateHandle(THIS_PROCESS, handleOf(descriptor), THIS_PROCESS, copy, 0, 1, SAME_ACCESS);
  return readWide(copy, 0);
}

/** The process inherits these handles and no others. Another thread may be starting a process at the same moment. */
function startupWith(streams: readonly Handle[]): Buffer {
  const startup = Buffer.alloc(STARTUP.bytes);
  const room = Buffer.alloc(8);
  writeWide(room, 0, attributes.length);
  for (const [at, handle] of streams.entries()) writeWide(inherited, 8 * at, handle);
  InitializeProcThreadAttributeList(attributes, 1, 0, room);
  UpdateProcThreadAttribute(attributes, 0, HANDLE_LIST, inherited, inherited.length, null, null);
  startup.writeUInt32LE(STARTUP.bytes, 0);
  startup.writeUInt32LE(USES_STREAMS, STARTUP.flags);
  inherited.copy(startup, STARTUP.streams);
  startup.writeBigUInt64LE(koffi().address(attributes), STARTUP.attributes);
  return startup;
}

const wide = (text: string): Buffer => Buffer.from(`${text}\0`, 'utf16le');

/** Windows takes a name in any case, and wants the names sorted. Of two that are alike, the later one counts. */
function blockOf(environment: Start['environment']): Buffer {
  const settings = new Map(
    Object.entries(environment).flatMap(([name, value]) =>
      value === undefined ? [] : [[name.toUpperCase(), `${name}=${value}\0`]],
    ),
  );
  return wide(
    [...settings.keys()]
      .sort()
      .map((name) => settings.get(name))
      .join(''),
  );
}

/** Throws `StartFailure`. The caller closes the handle. */
export function createProcess(
  { line, folder, environment, streams }: Start,
  job: JobObject,
): { pid: number; handle: Handle } {
  const handles = streams.map(inheritable);
  const created = Buffer.alloc(CREATED.bytes);
  const flags = Object.values(CREATION).reduce((all, flag) => all | flag);
  const failure = lastErrorOf(() =>
    CreateProcessW(null, wide(line), null, null, 1, flags, blockOf(environment), folder, startupWith(handles), created),
  );
  for (const each of handles) CloseHandle(each);
  if (failure) throw new StartFailure(failure);

  const [handle, thread] = [readWide(created, CREATED.process), readWide(created, CREATED.thread)];
  const refusal = lastErrorOf(() => Number(job.take(handle)));
  if (refusal) TerminateProcess(handle, ENDED_BY_US);
  else ResumeThread(thread);
  CloseHandle(thread);
  if (!refusal) return { pid: created.readUInt32LE(CREATED.pid), handle };
  CloseHandle(handle);
  throw new StartFailure(refusal);
}
