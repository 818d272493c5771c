// Finds the end of the prelude: the first system call that is not known to be the same for every case.
// So no way to read, stat, seek or map the input is missed. Where calls cannot be trapped, the prelude ends at main.
#if defined(__linux__) && defined(__GLIBC__) && defined(__x86_64__)
#include <sys/ioctl.h>

#include "dispatch.h"

static volatile char traps_calls;
// Told of memory that the kernel is about to write to.
static void (*before_kernel_writes)(void *, size_t);

static int is_same_for_every_case(long call, const long *given) {
  int file = given[0];
  switch (call) {
    case SYS_brk: case SYS_munmap: case SYS_mremap: case SYS_mprotect: case SYS_madvise: case SYS_futex:
    case SYS_rt_sigaction: case SYS_sigaltstack: case SYS_getrlimit: case SYS_setrlimit: case SYS_prlimit64:
    case SYS_sched_getaffinity: case SYS_sysinfo: case SYS_gettid: case SYS_poll:
    // The sanitizer tests an address by writing from it to a pipe.
    case SYS_pipe: case SYS_pipe2:
      return 1;
    case SYS_write: case SYS_writev: case SYS_fstat: case SYS_newfstatat: return file > 0;
    case SYS_close: return file > 2;
    case SYS_ioctl: return given[1] == TCGETS;
    case SYS_mmap: return (given[3] & MAP_ANON) && !(given[3] & MAP_SHARED);
    // Many programs look for a file of their author's.
    case SYS_openat: return !(given[2] & O_CREAT) && faccessat(file, (const char *)given[1], F_OK, 0) != 0;
    default: return 0;
  }
}

// A counting copy looks for its budget again and again, so it can do without in the prelude; see exec/counter.ts.
static int opens_budget(const struct Call *call) {
  return call->number == SYS_openat && strcmp((const char *)call->given[1], ".banrye-budget") == 0;
}

static int is_chance(long call) {
  return call == SYS_getrandom || call == SYS_getpid || call == SYS_clock_gettime || call == SYS_time;
}

static void on_system_call(int signal, siginfo_t *info, void *context) {
  (void)signal, (void)info;
  traps_calls = 0;
  struct Call call = call_of(context);
  if (opens_budget(&call)) {
    answer_call(&call, -ENOENT);
    traps_calls = 1;
    return;
  }
  int program_errno = errno, is_exit = call.number == SYS_exit_group || call.number == SYS_exit;
  if (is_chance(call.number)) before_chance();
  else if (!is_exit && !is_same_for_every_case(call.number, call.given)) end_prelude();
  errno = program_errno;
  if (in_prelude) {
    make_call(&call);
    traps_calls = 1;
    return;
  }
  repeat_call(&call);
  size_t bytes = sizeof(struct rusage) + batch->input_end - batch->input_start;
  for (int index = 0; before_kernel_writes && index < 3; index++) before_kernel_writes((void *)call.given[index], bytes);
}

static int watch_system_calls(void) { return traps_calls = start_dispatch(on_system_call, 0, &traps_calls); }

static void stop_watching_system_calls(void) {
  traps_calls = 0;
  stop_dispatch();
}
#else
__attribute__((unused)) static void (*before_kernel_writes)(void *, size_t);
static int watch_system_calls(void) { return 0; }
static void stop_watching_system_calls(void) {}
#endif
