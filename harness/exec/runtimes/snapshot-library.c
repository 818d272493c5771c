// A snapshot for an interpreter, which loads this as a library; see warm_cases.py. It needs Linux on x86-64.
// No linker sends the interpreter's calls here, so every system call of a case is trapped. One whose effect
// cannot be undone ends the trapping, and the process then ends with its case, as any fork does.
#define _GNU_SOURCE
// The checked longjmp refuses to change stacks.
#undef _FORTIFY_SOURCE
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define REAL(name) name
#include "basics.h"
#include "dispatch.h"
#include "restore.h"

static struct {
  char *start, *end;
} writable[MOST_REGIONS];
static int writable_count, orders, reports;

// Outside the memory that is put back.
static struct {
  volatile char traps_calls;
} *own;

// Returns whether the process has only memory that can be tracked.
static int list_writable(void) {
  FILE *maps = fopen("/proc/self/maps", "r");
  if (!maps) return 0;
  char mode[5];
  void *start, *end;
  int can_track = 1;
  while (can_track && fscanf(maps, "%p-%p %4s%*[^\n]", &start, &end, mode) == 3) {
    if (mode[1] != 'w' || mode[3] != 'p') continue;
    can_track = mode[2] != 'x' && writable_count < MOST_REGIONS;
    if (can_track) writable[writable_count].start = start, writable[writable_count++].end = end;
  }
  fclose(maps);
  return can_track;
}

static int was_mapped_in_case(const char *address) {
  for (struct Mapping *each = snapshot->mappings; each < snapshot->mappings + snapshot->mapping_count; each++) {
    if (address >= each->start && address < each->start + each->bytes) return 1;
  }
  return 0;
}

// Returns whether the call was one that can be undone.
static int take_call(const struct Call *call) {
  const long *given = call->given;
  switch (call->number) {
    case SYS_exit_group:
      if (tracker->gave_up) return 0;
      leave_case(given[0]);
    case SYS_mmap:
      if (!has_room_for_mapping(given[3])) return 0;
      if (make_call(call) >= 0) note_mapping((void *)call->registers[REG_RAX], given[1]);
      return 1;
    case SYS_munmap:
      if (was_mapped_in_case((char *)given[0])) break;
      answer_call(call, 0);
      return 1;
    // realloc then copies.
    case SYS_mremap:
      answer_call(call, -ENOMEM);
      return 1;
    case SYS_brk:
      if (given[0] && (char *)given[0] < snapshot->heap_end) return 0;
      break;
    case SYS_read: case SYS_pread64:
      open_range((void *)given[1], given[2]);
      break;
    case SYS_getrandom:
      open_range((void *)given[0], given[1]);
      break;
    case SYS_fstat: case SYS_newfstatat: case SYS_ioctl: case SYS_clock_gettime: case SYS_getrusage:
      open_range((void *)given[1], sizeof(struct rusage)), open_range((void *)given[2], sizeof(struct rusage));
      break;
    case SYS_write: case SYS_writev: case SYS_lseek: case SYS_openat: case SYS_close: case SYS_dup: case SYS_dup2:
    case SYS_fcntl: case SYS_getpid: case SYS_gettid: case SYS_futex:
      break;
    default:
      return 0;
  }
  make_call(call);
  return 1;
}

static void on_system_call(int signal, siginfo_t *info, void *context) {
  (void)signal, (void)info;
  own->traps_calls = 0;
  struct Call call = call_of(context);
  if (take_call(&call)) own->traps_calls = 1;
  else stop_tracking(), stop_dispatch(), repeat_call(&call);
}

static void on_fault_in_case(int signal, siginfo_t *info, void *context) {
  char trapped_calls = own->traps_calls;
  own->traps_calls = 0;
  on_fault(signal, info, context);
  own->traps_calls = trapped_calls;
}

// Reports the exit status, the peak memory and whether the process goes on, and waits for the next case.
static void finish_case(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  uint32_t report[] = {snapshot->status, usage.ru_maxrss - copied_kb(), restore_memory()};
  restore_descriptors();
  char order;
  if (write(reports, report, sizeof report) < 0 || !report[2] || read(orders, &order, 1) != 1) _exit(0);
}

static void run_cases(void) {
  prepare_tracking();
  for (int index = 0; index < writable_count; index++) {
    char *start = writable[index].start, *end = writable[index].end;
    track(snapshot->stack_pointer >= start && snapshot->stack_pointer < end ? snapshot->stack_pointer : start, end);
  }
  // The stack grows from its lowest page, whose protection the new pages take.
  pin(snapshot->stack_pointer, 1);
  start_tracking(on_fault_in_case);
  if (_setjmp(snapshot->case_ended)) finish_case();
  own->traps_calls = 1;
  _longjmp(snapshot->first_read, 1);
}

// Returns at once, and again whenever the process has exited and a byte has come on `order_file`.
void run_from_snapshot(int order_file, int report_file) {
  orders = order_file, reports = report_file;
  mallopt(M_TRIM_THRESHOLD, INT32_MAX);
  // Listing takes memory from the heap, whose end must be known.
  char *heap_end;
  do {
    heap_end = sbrk(0), writable_count = 0;
    if (!list_writable()) return;
  } while (heap_end != sbrk(0));
  reserve_snapshot();
  own = reserve(sizeof *own, MAP_PRIVATE);
  if (start_dispatch(on_system_call, SA_ONSTACK, &own->traps_calls)) take_snapshot(run_cases);
}
