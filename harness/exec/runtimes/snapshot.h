// Many cases in one process: for a static glibc program, all state is data, bss, heap and descriptors.
// The linker sends main and _exit here. A program that maps memory or starts a thread or a process has state
// that cannot be put back, so its case ends the child as under the fork server.
#include <malloc.h>
#include <setjmp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

extern char __data_start[], _edata[], _end[];
int __real_main(int, char **, char **);
void __real__exit(int) __attribute__((noreturn));
void *__real_mmap(void *, size_t, int, int, int, off_t);
int __real_pthread_create(void *, const void *, void *(*)(void *), void *);
pid_t __real_fork(void);

// A case that outgrows the headroom pays for new pages every time. testlib's buffers alone take several megabytes.
enum { HEAP_HEADROOM = 12 << 20, SPARE_PAGES = 32 };

// Invariant: a page is saved, or hot (zero at the snapshot, and resident), or not resident and so zero.
// A case with no page fault can only have written to the first two kinds.
struct Region {
  char *start, *copy;
  size_t pages, saved_count, hot_count, fewest_hot;
  unsigned char *is_saved, *is_resident;
  uint32_t *saved, *hot;
};

// Outside the memory that is put back.
static struct Snapshot {
  jmp_buf case_ended;
  struct Region regions[2];
  void *heap_end;
  long faults;
  int status, spoiled;
} *snapshot;

static size_t page;

static void *reserve(size_t bytes) {
  void *memory = __real_mmap(NULL, bytes + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
  require(memory != MAP_FAILED);
  return memory;
}

static char *page_floor(const void *address) { return (char *)((uintptr_t)address & ~(page - 1)); }

static void save(struct Region *region, char *start, char *end) {
  region->start = start;
  region->pages = (end - start + page - 1) / page;
  region->fewest_hot = region->pages;
  region->is_saved = reserve(2 * region->pages);
  region->is_resident = region->is_saved + region->pages;
  region->saved = reserve(2 * region->pages * sizeof(uint32_t));
  region->hot = region->saved + region->pages;
  require(mincore(start, region->pages * page, region->is_saved) == 0);
  for (size_t index = 0; index < region->pages; index++) {
    region->is_saved[index] = (region->is_saved[index] & 1) || start + index * page < _edata;
    if (region->is_saved[index]) region->saved[region->saved_count++] = index;
  }
  region->copy = reserve(region->saved_count * page);
  for (size_t index = 0; index < region->saved_count; index++) {
    memcpy(region->copy + index * page, start + region->saved[index] * page, page);
  }
}

static void find_hot_pages(struct Region *region) {
  require(mincore(region->start, region->pages * page, region->is_resident) == 0);
  region->hot_count = 0;
  for (size_t index = 0; index < region->pages; index++) {
    if ((region->is_resident[index] & 1) && !region->is_saved[index]) region->hot[region->hot_count++] = index;
  }
  if (region->hot_count < region->fewest_hot) region->fewest_hot = region->hot_count;
  if (region->hot_count <= 2 * region->fewest_hot + SPARE_PAGES) return;
  // One large case must not make every later one clear its pages: hand them back.
  for (size_t from = 0, to = 0; from < region->pages; from = to + 1) {
    for (to = from; to < region->pages && !region->is_saved[to];) to++;
    if (to > from) madvise(region->start + from * page, (to - from) * page, MADV_DONTNEED);
  }
  region->hot_count = 0;
}

static void restore(long faults) {
  if (sbrk(0) != snapshot->heap_end) syscall(SYS_brk, snapshot->heap_end);
  for (struct Region *region = snapshot->regions; region < snapshot->regions + 2; region++) {
    if (faults != snapshot->faults) find_hot_pages(region);
    for (size_t index = 0; index < region->hot_count; index++) memset(region->start + region->hot[index] * page, 0, page);
    for (size_t index = 0; index < region->saved_count; index++) {
      memcpy(region->start + region->saved[index] * page, region->copy + index * page, page);
    }
  }
  snapshot->faults = faults;
  if (batch->in_memory && batch->files == 0) return;
#ifdef SYS_close_range
  if (syscall(SYS_close_range, 3, KEPT - 1, 0) != 0)
#endif
    for (int file = 3; close(file) == 0; file++) {}
  dup2(INPUT, 0), dup2(OUTPUT, 1);
}

static void take_snapshot(void) {
  snapshot = reserve(sizeof *snapshot);
  snapshot->heap_end = sbrk(0);
  // The heap's first pages hold the thread's own variables, below anything that malloc knows of.
  char *heap = page_floor((char *)snapshot->heap_end - 1);
  unsigned char resident;
  while (heap - page >= _end && mincore(heap - page, page, &resident) == 0) heap -= page;
  save(&snapshot->regions[0], page_floor(__data_start), _end);
  save(&snapshot->regions[1], heap, snapshot->heap_end);
}

int __wrap_main(int argc, char **argv, char **environment) {
  if (!is_set("BANRYE_RUNNER", "snapshot")) return __real_main(argc, argv, environment);
  page = sysconf(_SC_PAGESIZE);
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  mallopt(M_MMAP_MAX, 0), mallopt(M_TRIM_THRESHOLD, INT32_MAX);
  void *volatile headroom = malloc(HEAP_HEADROOM);
  free(headroom);
  set_up(argv);
  batch->in_memory = is_set("BANRYE_STREAMS", "memory") && stdio_is_wrapped();
  serve();
  take_snapshot();
  if (_setjmp(snapshot->case_ended)) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    end_case(over_memory(&usage) ? 1 : fault_of_exit(snapshot->status));
    // A peak never falls, so every later case here would seem too large as well.
    if (over_memory(&usage)) __real__exit(0);
    begin_case();
    restore(usage.ru_minflt + usage.ru_majflt);
  }
  exit(__real_main(argc, argv, environment));
}

void __wrap__exit(int status) {
  if (!snapshot || snapshot->spoiled) __real__exit(status);
  snapshot->status = status & 255;
  _longjmp(snapshot->case_ended, 1);
}

static void spoil(void) {
  if (snapshot) snapshot->spoiled = 1;
}

void *__wrap_mmap(void *address, size_t bytes, int protection, int flags, int file, off_t offset) {
  spoil();
  return __real_mmap(address, bytes, protection, flags, file, offset);
}

int __wrap_pthread_create(void *thread, const void *attributes, void *(*start)(void *), void *argument) {
  refuse_before_main();
  spoil();
  return __real_pthread_create(thread, attributes, start, argument);
}

pid_t __wrap_fork(void) {
  spoil();
  return __real_fork();
}
