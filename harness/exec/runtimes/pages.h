// Puts back the pages that a case wrote to, at a cost that does not grow with the memory that it left alone.
// Invariant: a page is write-protected and as it was at the snapshot, or it is open and its content is saved.
// A write to a protected page opens it. A page that stays unchanged for some cases is protected again.

// Each system defines these. Memory for copies may be written only once it has been claimed.
static void *reserve_private(size_t bytes);
static void *reserve_for_copies(size_t bytes);
static void *claim_for_copy(void *start, size_t bytes);
static int set_writable(void *start, size_t bytes, int is_writable);

// A fault costs about as much as comparing a page this many times.
enum { LONG_PATIENCE = 64, SHORT_PATIENCE = 2, MOST_AHEAD = 256, MOST_REGIONS = 256 };
// A process that holds this many pages for earlier cases makes way for a new one.
enum { MOST_IDLE_PAGES = 1 << 14 };
enum Content { UNSEEN, ZERO, COPIED };
enum Access { READ_ONLY, WRITABLE };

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

static int protect(struct Region *region, size_t from, size_t to, enum Access access) {
  return from >= to || set_writable(region->start + from * page_bytes, (to - from) * page_bytes, access == WRITABLE);
}

// The process can then run no further case.
static void stop_tracking(void) {
  if (!tracker || tracker->gave_up) return;
  tracker->gave_up = 1;
  for (struct Region *region = tracker->regions; region < tracker->regions + tracker->region_count; region++) {
    require(protect(region, 0, region->count, WRITABLE));
  }
}

static void save_page(struct Region *region, size_t index) {
  struct Page *page = &region->pages[index];
  const char *bytes = region->start + index * page_bytes;
  int is_back_soon = page->content != UNSEEN && tracker->case_number - page->last_case < LONG_PATIENCE;
  if (page->content == UNSEEN) {
    page->content = memcmp(bytes, tracker->zeros, page_bytes) == 0 ? ZERO : COPIED;
    if (page->content == COPIED) {
      memcpy(claim_for_copy(region->copy + index * page_bytes, page_bytes), bytes, page_bytes);
      tracker->copied_pages++;
    }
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
  if (region->open_count > open_before && !protect(region, from, to, WRITABLE)) stop_tracking();
}

static struct Region *region_of(const char *address) {
  if (!tracker || tracker->gave_up) return NULL;
  for (struct Region *region = tracker->regions; region < tracker->regions + tracker->region_count; region++) {
    if (address >= region->start && address < region->start + region->count * page_bytes) return region;
  }
  return NULL;
}

// Returns whether the write faulted only because its page was protected.
static int open_for_write(const char *address) {
  struct Region *region = region_of(address);
  size_t index = region ? (address - region->start) / page_bytes : 0, behind = 0;
  if (!region || region->pages[index].is_open) return 0;
  // A program that fills an array gets ever more pages for each fault.
  while (behind < index && behind < MOST_AHEAD && region->pages[index - behind - 1].is_open) behind++;
  open_pages(region, index, index + 1 + behind / 2);
  return 1;
}

static void prepare_tracking(void) {
  tracker = reserve_private(sizeof *tracker);
  tracker->zeros = reserve_private(page_bytes);
}

static void track(const char *start, const char *end) {
  struct Region *region = &tracker->regions[tracker->region_count++];
  region->start = page_floor(start);
  region->count = (end - region->start + page_bytes - 1) / page_bytes;
  region->copy = reserve_for_copies(region->count * page_bytes);
  region->pages = reserve_private(region->count * (sizeof *region->pages + sizeof *region->open));
  region->open = (uint32_t *)(region->pages + region->count);
}

// Pages that are open already stay so.
static void protect_regions(void) {
  for (struct Region *region = tracker->regions; region < tracker->regions + tracker->region_count; region++) {
    for (size_t from = 0, to; from < region->count; from = to + 1) {
      to = region->count;
      for (size_t at = 0; at < region->open_count; at++) {
        if (region->open[at] >= from && region->open[at] < to) to = region->open[at];
      }
      require(protect(region, from, to, READ_ONLY));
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
    if (index != to) tracker->gave_up |= !protect(region, from, to, READ_ONLY), from = index;
    to = index + 1;
  }
  tracker->gave_up |= !protect(region, from, to, READ_ONLY);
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
