// The calls of Windows that Node has no words for. Structures are buffers, laid out as in a 64-bit process.

import { messageOf, UserError } from '../../../base/errors.js';
import { koffi } from '../../../bundle.js';

export type Handle = number;

function load(library: string | null): { func(prototype: string): (...values: unknown[]) => number } {
  if (process.arch === 'ia32') throw new UserError('banrye needs the 64-bit build of Node. Install that one.');
  try {
    return koffi().load(library);
  } catch (error) {
    throw new UserError(
      `the package koffi, which starts programs on Windows, cannot be loaded. Install banrye again, with its optional dependencies. (${messageOf(error)})`,
    );
  }
}

/** A function of a DLL, or of Node itself for `null`, by its prototype in C. It is looked up when it is first called. */
export function declare<Values extends unknown[]>(
  library: string | null,
  prototype: string,
): (...values: Values) => number {
  let call: ((...values: Values) => number) | undefined;
  return (...values) => {
    call ??= load(library).func(prototype);
    return call(...values);
  };
}

export const kernel = <Values extends unknown[]>(prototype: string): ((...values: Values) => number) =>
  declare('kernel32.dll', prototype);

const GetLastError = kernel<[]>('uint32_t GetLastError()');
export const CloseHandle = kernel<[Handle]>('int CloseHandle(intptr_t)');
export const OpenProcess = kernel<[access: number, inherit: 0, pid: number]>(
  'intptr_t OpenProcess(uint32_t, int, uint32_t)',
);
export const WaitForSingleObject = kernel<[Handle, milliseconds: number]>(
  'uint32_t WaitForSingleObject(intptr_t, uint32_t)',
);
/** The handle behind one of Node's descriptors. */
export const handleOf = declare<[descriptor: number]>(null, 'intptr_t uv_get_osfhandle(int)');

/** 0 if the call succeeds. `GetLastError` is looked up first, since a lookup replaces the last error. */
export function lastErrorOf(call: () => number): number {
  GetLastError();
  return call() ? 0 : GetLastError();
}

export const readWide = (buffer: Buffer, at: number): number => Number(buffer.readBigUInt64LE(at));
export const writeWide = (buffer: Buffer, at: number, value: number): void =>
  void buffer.writeBigUInt64LE(BigInt(Math.min(Math.ceil(value), Number.MAX_SAFE_INTEGER)), at);

/** Windows counts time in units of 100 ns. */
export const UNITS_PER_SECOND = 1e7;
