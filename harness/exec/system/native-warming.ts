import type { WarmRunner } from '../program.js';

/** A plain build of C or C++, one whose constructors must run for each case, one with sanitizers, or one of Rust. */
export type NativeKind = 'plain' | 'constructing' | 'sanitized' | 'rust';

/** A C file that runs batches of cases in the program that it is linked into. */
export interface NativeRuntime {
  readonly name: 'snapshot' | 'fork';
  readonly source: string;
  readonly compileFlags: readonly string[];
  readonly linkFlags: readonly string[];
  readonly needsStatic: boolean;
  readonly serves: readonly NativeKind[];
}

export interface WarmSetting extends Pick<WarmRunner, 'environment' | 'dataMegabytes'> {
  /** Whether its streams may be tried in memory first. */
  readonly inMemory?: boolean;
}

/** The warm runners of native programs. */
export interface NativeWarming {
  /** Whether a runner can watch a program's system calls; see runtimes/dispatch.h. */
  readonly trapsSystemCalls: boolean;
  /** The best first. */
  readonly runtimes: readonly NativeRuntime[];
  /** Fastest first. `linked` is the name of the runtime in the executable. */
  runners(executable: string, linked: string, setting: WarmSetting): WarmRunner[];
}
