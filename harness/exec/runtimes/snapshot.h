// Many cases in one process of a static glibc program. The linker sends main and _exit here. A program that starts
// a thread or a process has state that cannot be put back, so each of its cases gets a fork of the prelude.
#include <malloc.h>
#include <sys/prctl.h>

#include "restore.h"

extern char __data_start[], _end[], *__libc_stack_end;
int __real_main(int, char **, char **);
int __real_pthread_create(void *, const void *, void *(*)(void *), void *);

// A case that outgrows the headroom pays for new pages every time. testlib's buffers alone take several megabytes.
enum { HEAP_HEADROOM = 12 << 20, PINNED_STACK_PAGES = 2 };
// A quicker case cannot have taken a megabyte, so its memory is not asked for.
enum { QUICK_MICROS = 50 };

static char *heap_start;

static void finish_case(void) {
  int is_first = tracker->case_number == 0, is_over = 0;
  if (is_first || now_micros() - batch->case_began > QUICK_MICROS) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    is_over = over_memory(&usage, copied_kb());
  }
  // A peak never falls, and counts the pages of earlier cases, so only a process's first case can be blamed.
  if (is_over && !is_first) hand_case_back();
  end_case(is_over ? 1 : fault_of_exit(snapshot->status));
  if (is_over || needs_renewal() || !restore_memory()) __real__exit(0);
  if (!batch->in_memory || batch->files > 0) restore_descriptors();
}

static void run_cases(void) {
  prepare_tracking();
  track(snapshot->stack_pointer, __libc_stack_end);
  track(heap_start, snapshot->heap_end);
  track(__data_start, _end);
  pin(snapshot->stack_pointer, PINNED_STACK_PAGES * page_bytes);
  start_tracking(on_fault);
  batch->case_began = now_micros();
  if (_setjmp(snapshot->case_ended)) finish_case(), begin_case();
  _longjmp(snapshot->first_read, 1);
}

static int is_mapped(char *start, char *end) { return start < end && msync(start, end - start, MS_ASYNC) == 0; }

static void run_from_snapshot(void) {
  // Some programs move to a larger stack of their own.
  if (!is_mapped(below_caller(), __libc_stack_end)) prelude->must_fork = 1;
  if (prelude->must_fork) return;
  void *volatile headroom = malloc(HEAP_HEADROOM);
  free(headroom);
  take_snapshot(run_cases);
}

static void prepare_snapshots(void) {
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  mallopt(M_MMAP_MAX, 0), mallopt(M_TRIM_THRESHOLD, INT32_MAX);
  // Rust maps no signal stack of its own where it finds one.
  reserve_snapshot();
  // The heap's first pages hold the thread's own variables, below anything that malloc knows of.
  heap_start = page_floor((char *)sbrk(0) - 1);
  while (heap_start - page_bytes >= _end && is_mapped(heap_start - page_bytes, heap_start)) heap_start -= page_bytes;
  after_fork = run_from_snapshot;
  before_kernel_writes = open_range;
}

int __wrap_main(int argc, char **argv, char **environment) {
  in_main = 1;
  if (snapshot && !may_wait_for_read()) end_prelude();
  return __real_main(argc, argv, environment);
}

void __wrap__exit(int status) {
  if (!tracker || prelude->must_fork) __real__exit(status);
  leave_case(status);
}

static void fork_from_now_on(void) {
  if (!snapshot) return;
  prelude->must_fork = 1;
  stop_tracking();
}

void *__wrap_mmap(void *address, size_t bytes, int protection, int flags, int file, off_t offset) {
  if (!(flags & MAP_ANON) && (file == 0 || in_main)) end_prelude();
  if (tracker ? !has_room_for_mapping(flags) : protection != PROT_READ) fork_from_now_on();
  void *start = __real_mmap(address, bytes, protection, flags, file, offset);
  if (tracker && !prelude->must_fork && start != MAP_FAILED) note_mapping(start, bytes);
  return start;
}

void *__wrap_mmap64(void *, size_t, int, int, int, off_t) __attribute__((alias("__wrap_mmap")));

int __wrap_pthread_create(void *thread, const void *attributes, void *(*start)(void *), void *argument) {
  fork_from_now_on(), end_prelude();
  return __real_pthread_create(thread, attributes, start, argument);
}

pid_t __wrap_fork(void) {
  fork_from_now_on(), end_prelude();
  return __real_fork();
}

// Rust asks this only to word a stack overflow. The answer is read from a file, which would end the prelude.
int __wrap_pthread_getattr_np(void) { return ENOSYS; }
