// How the pages of pages.h are protected and opened on Linux.
#include <pthread.h>

#include "pages.h"

// Holds the C library's record of a thread.
enum { THREAD_BYTES = 2560 };

static void *reserve_private(size_t bytes) { return reserve(bytes, MAP_PRIVATE); }

// Shared memory does not count against the program's limit on data.
static void *reserve_for_copies(size_t bytes) { return reserve(bytes, MAP_SHARED); }

static void *claim_for_copy(void *start, size_t bytes) { return (void)bytes, start; }

static int set_writable(void *start, size_t bytes, int is_writable) {
  return mprotect(start, bytes, is_writable ? PROT_READ | PROT_WRITE : PROT_READ) == 0;
}

// A system call does not fault on a protected page, but fails.
static void open_range(void *address, size_t bytes) {
  struct Region *region = region_of(address);
  size_t offset = region ? (char *)address - region->start : 0;
  if (region) open_pages(region, offset / page_bytes, (offset + bytes) / page_bytes + 1);
}

static void on_fault(int number, siginfo_t *info, void *context) {
  (void)context;
  if (!open_for_write(info->si_addr)) signal(number, SIG_DFL), raise(number);
}

// Keeps pages open for good, since the kernel or a signal handler writes to them.
static void pin(const void *start, size_t bytes) {
  for (char *at = page_floor(start); at < (char *)start + bytes; at += page_bytes) {
    struct Region *region = region_of(at);
    size_t index = region ? (at - region->start) / page_bytes : 0;
    if (region && !region->pages[index].is_open) save_page(region, index), region->pages[index].is_pinned = 1;
  }
}

static void start_tracking(void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  require(sigaction(SIGSEGV, &action, NULL) == 0);
  // The kernel notes the thread's core in the thread's record, or beside it.
  pin((char *)pthread_self() - THREAD_BYTES, 2 * THREAD_BYTES), pin(&errno, sizeof errno);
  protect_regions();
}
