/** The warm runners of native programs. */
export interface NativeWarming {
  /** Whether a runner can watch a program's system calls; see runtimes/dispatch.h. */
  readonly trapsSystemCalls: boolean;
}
