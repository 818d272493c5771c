// Linked into a C, C++ or Rust program, this runs batches of cases in it.
// BANRYE_RUNNER=fork forks for each case: before the constructors, or with BANRYE_PRELUDE=once at the first read.
// BANRYE_RUNNER=snapshot forks only after a crash, and puts memory back to the first read after each case.
// With BANRYE_PIPES, a fork before the constructors holds a dialogue through the named pipes in that folder.
// Without BANRYE_RUNNER, the program runs as if this file were not there.
#define _GNU_SOURCE
// The checked longjmp refuses to change stacks.
#undef _FORTIFY_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// With SNAPSHOT the linker sends some calls of the program to our __wrap_ functions; see system/linux/native-warming.ts.
#ifdef SNAPSHOT
#define REAL(name) __real_##name
extern __typeof__(read) __real_read;
extern __typeof__(write) __real_write;
extern __typeof__(mmap) __real_mmap;
extern __typeof__(fork) __real_fork;
extern __typeof__(clock_gettime) __real_clock_gettime;
void __real__exit(int) __attribute__((noreturn));
#else
#define REAL(name) name
#endif

#include "basics.h"
#include "batch.h"
#include "server.h"
#include "prelude.h"
#include "system-calls.h"
#ifdef SNAPSHOT
#include "snapshot.h"
#include "clocks.h"
#include "streams.h"
#endif

// glibc and macOS give a constructor the arguments of main.
__attribute__((constructor(101))) static void serve(int argc, char **argv) {
  (void)argc;
  if (is_set("BANRYE_RUNNER", "fork")) {
    open_batches(argv);
    if (is_set("BANRYE_PRELUDE", "once")) {
      begin_prelude();
      if (!may_wait_for_read()) end_prelude();
    } else {
      const char *pipes = getenv("BANRYE_PIPES");
      while (!fork_for_case()) {}
      if (pipes) connect_pipes(pipes);
    }
  }
#ifdef SNAPSHOT
  if (is_set("BANRYE_RUNNER", "snapshot")) {
    open_batches(argv);
    prepare_snapshots();
    batch->in_memory = is_set("BANRYE_STREAMS", "memory") && stdio_is_wrapped();
    begin_prelude();
  }
#endif
}

// The counting runtime sets itself up between these two constructors, and the program's own follow.
__attribute__((constructor(103))) static void watch_prelude(void) {
  if (!in_prelude || watch_system_calls()) return;
  prelude->ends_early = 1;
  if (!after_fork) end_prelude();
}
