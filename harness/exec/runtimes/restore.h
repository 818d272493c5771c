// The snapshot of a process: its pages, its heap's end, its mappings and its descriptors.
#include <setjmp.h>
#include <sys/syscall.h>
#include <ucontext.h>

#include "protection.h"

enum { OWN_STACK_BYTES = 1 << 16, MOST_MAPPINGS = 64 };

// Outside the memory that is put back.
static struct Snapshot {
  jmp_buf first_read, case_ended;
  ucontext_t context;
  char *heap_end, *stack_pointer;
  int status, mapping_count;
  // Those that this case made.
  struct Mapping {
    char *start;
    size_t bytes;
  } mappings[MOST_MAPPINGS];
  char stack[OWN_STACK_BYTES], signal_stack[OWN_STACK_BYTES];
} *snapshot;

static void reserve_snapshot(void) {
  page_bytes = sysconf(_SC_PAGESIZE);
  snapshot = reserve(sizeof *snapshot, MAP_PRIVATE);
  require(sigaltstack(&(stack_t){.ss_sp = snapshot->signal_stack, .ss_size = OWN_STACK_BYTES}, NULL) == 0);
}

__attribute__((noinline)) static char *below_caller(void) { return page_floor(__builtin_frame_address(0)); }

// Returns whenever `run_cases` jumps to `first_read`. That gets a stack of its own, since the program's is put back.
static void take_snapshot(void (*run_cases)(void)) {
  snapshot->stack_pointer = below_caller();
  snapshot->heap_end = sbrk(0);
  getcontext(&snapshot->context);
  snapshot->context.uc_stack = (stack_t){.ss_sp = snapshot->stack, .ss_size = OWN_STACK_BYTES};
  makecontext(&snapshot->context, run_cases, 0);
  if (!_setjmp(snapshot->first_read)) setcontext(&snapshot->context);
}

__attribute__((noreturn)) static void leave_case(int status) {
  snapshot->status = status & 255;
  _longjmp(snapshot->case_ended, 1);
}

static int has_room_for_mapping(int flags) { return !(flags & MAP_FIXED) && snapshot->mapping_count < MOST_MAPPINGS; }

static void note_mapping(void *start, size_t bytes) {
  snapshot->mappings[snapshot->mapping_count++] = (struct Mapping){start, bytes};
}

static long copied_kb(void) { return tracker->copied_pages * (page_bytes / 1024); }

static void restore_descriptors(void) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, 3, KEPT - 1, 0) != 0)
#endif
    for (int file = 3; close(file) == 0; file++) {}
  dup2(INPUT, 0), dup2(OUTPUT, 1);
}

// Returns whether the process can run another case.
static int restore_memory(void) {
  if (tracker->gave_up || (char *)sbrk(0) < snapshot->heap_end) return 0;
  if (sbrk(0) != snapshot->heap_end) syscall(SYS_brk, snapshot->heap_end);
  while (snapshot->mapping_count > 0) {
    struct Mapping mapping = snapshot->mappings[--snapshot->mapping_count];
    munmap(mapping.start, mapping.bytes);
  }
  return restore_pages() <= MOST_IDLE_PAGES && !tracker->gave_up;
}
