// Puts back the pages that a case wrote to, at a cost that does not grow with the memory that it left alone.
// Invariant: a page is write-protected and as it was at the snapshot, or it is open and its content is saved.
// A write to a protected page opens it. A page that stays unchanged for some cases is protected again.
#include <pthread.h>

// A fault costs about as much as comparing a page this many times.
enum { LONG_PATIENCE = 64, SHORT_PATIENCE = 2, MOST_AHEAD = 256, MOST_REGIONS = 256 };
// Holds the C library's record of a thread.
enum { THREAD_BYTES = 2560 };
enum Content { UNSEEN, ZERO, COPIED };

struct Page {
  // The case at which it was last seen changed, or was protected again.
  uint32_t last_case;
  unsigned char content, is_open, is_pinned, patience;
};

struct Region {
  char *start, *copy;
  size_t count, open_count;
  struct Page *pages;
  uint32_t *open;
};

// Outside the memory that is put back.
static struct Tracker {
  struct Region regions[MOST_REGIONS];
  size_t region_count, seen_pages, copied_pages;
  uint32_t case_number;
  int gave_up;
  const char *zeros;
} *tracker;

static size_t page_bytes;

static char *page_floor(const void *address) { return (char *)((uintptr_t)address & ~(page_bytes - 1)); }

static int protect(struct Region *region, size_t from, size_t to, int protection) {
  return from >= to || mprotect(region->start + from * page_bytes, (to - from) * page_bytes, protection) == 0;
}

// The process can then run no further case.
static void stop_tracking(void) {
  if (!tracker || tracker->gave_up) return;
  tracker->gave_up = 1;
  for (struct Region *region = tracker->regions; region < tracker->regions + tracker->region_count; region++) {
    require(protect(region, 0, region->count, PROT_READ | PROT_WRITE));
  }
}

static void save_page(struct Region *region, size_t index) {
  struct Page *page = &region->pages[index];
  const char *bytes = region->start + index * page_bytes;
  int is_back_soon = page->content != UNSEEN && tracker->case_number - page->last_case < LONG_PATIENCE;
  if (page->content == UNSEEN) {
    page->content = memcmp(bytes, tracker->zeros, page_bytes) == 0 ? ZERO : COPIED;
    if (page->content == COPIED) memcpy(region->copy + index * page_bytes, bytes, page_bytes), tracker->copied_pages++;
    tracker->seen_pages++;
  }
  page->patience = is_back_soon ? LONG_PATIENCE : SHORT_PATIENCE;
  page->last_case = tracker->case_number;
  page->is_open = 1;
  region->open[region->open_count++] = index;
}

static void open_pages(struct Region *region, size_t from, size_t to) {
  size_t open_before = region->open_count;
  if (to > region->count) to = region->count;
  for (size_t index = from; index < to; index++) {
    if (!region->pages[index].is_open) save_page(region, index);
  }
  // The kernel allows a process only so many mappings.
  if (region->open_count > open_before && !protect(region, from, to, PROT_READ | PROT_WRITE)) stop_tracking();
}

static struct Region *region_of(const char *address) {
  if (!tracker || tracker->gave_up) return NULL;
  for (struct Region *region = tracker->regions; region < tracker->regions + tracker->region_count; region++) {
    if (address >= region->start && address < region->start + region->count * page_bytes) return region;
  }
  return NULL;
}

// A system call does not fault on a protected page, but fails.
static void open_range(void *address, size_t bytes) {
  struct Region *region = region_of(address);
  size_t offset = region ? (char *)address - region->start : 0;
  if (region) open_pages(region, offset / page_bytes, (offset + bytes) / page_bytes + 1);
}

static void on_fault(int number, siginfo_t *info, void *context) {
  (void)context;
  struct Region *region = region_of(info->si_addr);
  size_t index = region ? ((char *)info->si_addr - region->start) / page_bytes : 0, behind = 0;
  if (!region || region->pages[index].is_open) {
    signal(number, SIG_DFL), raise(number);
    return;
  }
  // A program that fills an array gets ever more pages for each fault.
  while (behind < index && behind < MOST_AHEAD && region->pages[index - behind - 1].is_open) behind++;
  open_pages(region, index, index + 1 + behind / 2);
}

static void prepare_tracking(void) {
  tracker = reserve(sizeof *tracker, MAP_PRIVATE);
  tracker->zeros = reserve(page_bytes, MAP_PRIVATE);
}

static void track(const char *start, const char *end) {
  struct Region *region = &tracker->regions[tracker->region_count++];
  region->start = page_floor(start);
  region->count = (end - region->start + page_bytes - 1) / page_bytes;
  // Shared memory does not count against the program's limit on data.
  region->copy = reserve(region->count * page_bytes, MAP_SHARED);
  region->pages = reserve(region->count * (sizeof *region->pages + sizeof *region->open), MAP_PRIVATE);
  region->open = (uint32_t *)(region->pages + region->count);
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
  for (struct Region *region = tracker->regions; region < tracker->regions + tracker->region_count; region++) {
    for (size_t from = 0, to; from < region->count; from = to + 1) {
      to = region->count;
      for (size_t at = 0; at < region->open_count; at++) {
        if (region->open[at] >= from && region->open[at] < to) to = region->open[at];
      }
      require(protect(region, from, to, PROT_READ));
    }
  }
}

static void restore_region(struct Region *region) {
  // The pages from `from` to `to` wait to be protected with one call.
  size_t kept = 0, from = 0, to = 0;
  for (size_t at = 0; at < region->open_count; at++) {
    size_t index = region->open[at];
    struct Page *page = &region->pages[index];
    char *bytes = region->start + index * page_bytes;
    const char *saved = page->content == ZERO ? tracker->zeros : region->copy + index * page_bytes;
    if (memcmp(bytes, saved, page_bytes) != 0) {
      memcpy(bytes, saved, page_bytes);
      page->last_case = tracker->case_number;
    }
    if (page->is_pinned || tracker->case_number - page->last_case < page->patience) {
      region->open[kept++] = index;
      continue;
    }
    page->is_open = 0;
    page->last_case = tracker->case_number;
    if (index != to) tracker->gave_up |= !protect(region, from, to, PROT_READ), from = index;
    to = index + 1;
  }
  tracker->gave_up |= !protect(region, from, to, PROT_READ);
  region->open_count = kept;
}

// Returns how many pages earlier cases have left in memory, though they are no longer in use.
static size_t restore_pages(void) {
  size_t idle = tracker->seen_pages;
  for (struct Region *region = tracker->regions; region < tracker->regions + tracker->region_count; region++) {
    restore_region(region);
    idle -= region->open_count;
  }
  tracker->case_number++;
  return idle;
}
