// The program's heap. The C library's own is shared with Windows, and cannot be put back.
// A block has one of a few sizes, and a freed block waits for the next request of its size.
// Invariant: the memory from `heap.top` on is zero.

enum { ALIGNMENT = 16, SMALL_BYTES = 1024, STEPS_A_DOUBLING = 8, SIZE_CLASSES = 256, COMMIT_BYTES = 1 << 20 };
enum { IN_USE = 0x600db10c };

struct Header {
  uint32_t size_class, mark;
};

// Put back with the program's other variables.
static struct {
  char *top;
  void *freed[SIZE_CLASSES];
  LONG is_locked;
} heap;

// Outside the memory that is put back.
static struct Arena {
  char *start, *committed, *end;
  struct Region *region;
} *arena;

static void *(WINAPI *real_virtual_alloc)(void *, SIZE_T, DWORD, DWORD);
static void *(*real_realloc)(void *, size_t);
static void (*real_free)(void *);

static int is_last_case(void);
static void make_last_case(void);

// A 32-bit process may have no room for that many.
static void reserve_arena(uint64_t megabytes) {
  arena = reserve_private(sizeof *arena);
  uint64_t most = sizeof(void *) == 8 ? 1 << 14 : 1 << 9;
  size_t bytes = (megabytes < most ? megabytes : most) * COMMIT_BYTES;
  while (!(arena->start = VirtualAlloc(NULL, bytes, MEM_RESERVE, PAGE_NOACCESS))) require((bytes /= 2) >= COMMIT_BYTES);
  arena->committed = arena->start;
  arena->end = arena->start + bytes / COMMIT_BYTES * COMMIT_BYTES;
  heap.top = arena->start + ALIGNMENT - sizeof(struct Header);
}

// Only the committed pages belong to the region.
static void track_arena(void) {
  track(arena->start, arena->end);
  arena->region = &tracker->regions[tracker->region_count - 1];
  arena->region->count = (arena->committed - arena->start) / PAGE_BYTES;
}

// Moves the top to `bytes` past `from`.
static int extend(char *from, size_t bytes) {
  if (bytes > (size_t)(arena->end - from)) return 0;
  if (from + bytes > arena->committed) {
    size_t more = (from + bytes - arena->committed + COMMIT_BYTES - 1) / COMMIT_BYTES * COMMIT_BYTES;
    int is_tracked = arena->region && !tracker->gave_up;
    if (!real_virtual_alloc(arena->committed, more, MEM_COMMIT, is_tracked ? PAGE_READONLY : PAGE_READWRITE)) return 0;
    arena->committed += more;
    if (is_tracked) arena->region->count += more / PAGE_BYTES;
  }
  heap.top = from + bytes;
  return 1;
}

// With the header.
static size_t bytes_of_class(uint32_t size_class) {
  if (size_class < SMALL_BYTES / ALIGNMENT) return size_class * ALIGNMENT;
  uint32_t step = size_class - SMALL_BYTES / ALIGNMENT;
  return (size_t)(STEPS_A_DOUBLING + step % STEPS_A_DOUBLING) * (SMALL_BYTES / STEPS_A_DOUBLING) << step / STEPS_A_DOUBLING;
}

static uint32_t class_for(size_t wanted) {
  size_t bytes = wanted + sizeof(struct Header);
  if (bytes <= SMALL_BYTES) return (bytes + ALIGNMENT - 1) / ALIGNMENT;
  uint32_t size_class = SMALL_BYTES / ALIGNMENT;
  while (bytes_of_class(size_class + STEPS_A_DOUBLING) < bytes) size_class += STEPS_A_DOUBLING;
  while (bytes_of_class(size_class) < bytes) size_class++;
  return size_class;
}

// Only a process's last case has threads.
static void lock_heap(void) {
  while (is_last_case() && InterlockedExchange(&heap.is_locked, 1)) SwitchToThread();
}

static void unlock_heap(void) { __atomic_store_n(&heap.is_locked, 0, __ATOMIC_RELEASE); }

static int is_in_arena(const void *block) { return (char *)block >= arena->start && (char *)block < arena->end; }

static int fits_arena(size_t bytes) { return bytes < (size_t)(arena->end - arena->start); }

// A block that was freed twice, or whose neighbour overflowed, is left for a fresh process to judge.
static struct Header *header_of(void *block) {
  struct Header *header = (struct Header *)block - 1;
  require(header->mark == IN_USE && header->size_class < SIZE_CLASSES);
  return header;
}

static void *allocate(size_t bytes, int must_be_zero) {
  if (!fits_arena(bytes)) return NULL;
  uint32_t size_class = class_for(bytes);
  lock_heap();
  char *block = heap.freed[size_class], *top = heap.top;
  int is_reused = block != NULL;
  if (is_reused) heap.freed[size_class] = *(void **)block;
  else if (extend(top, bytes_of_class(size_class))) block = top + sizeof(struct Header);
  unlock_heap();
  if (!block) return NULL;
  ((struct Header *)block)[-1] = (struct Header){size_class, IN_USE};
  // Writing opens the pages of a small block, into which the library of threads has the kernel write handles.
  return must_be_zero && (is_reused || bytes <= SMALL_BYTES) ? memset(block, 0, bytes) : block;
}

static void *our_malloc(size_t bytes) { return allocate(bytes, 0); }

static void *our_calloc(size_t count, size_t bytes) { return count && bytes > SIZE_MAX / count ? NULL : allocate(count * bytes, 1); }

static void our_free(void *block) {
  if (!block) return;
  if (!is_in_arena(block)) {
    make_last_case(), real_free(block);
    return;
  }
  struct Header *header = header_of(block);
  header->mark = 0;
  lock_heap();
  *(void **)block = heap.freed[header->size_class];
  heap.freed[header->size_class] = block;
  unlock_heap();
}

static void *our_realloc(void *block, size_t bytes) {
  if (!block) return our_malloc(bytes);
  if (!is_in_arena(block)) return make_last_case(), real_realloc(block, bytes);
  if (bytes == 0) return our_free(block), NULL;
  if (!fits_arena(bytes)) return NULL;
  struct Header *header = header_of(block);
  size_t held = bytes_of_class(header->size_class);
  uint32_t size_class = class_for(bytes);
  if (size_class <= header->size_class) return block;
  lock_heap();
  int grew = (char *)header + held == heap.top && extend((char *)header, bytes_of_class(size_class));
  unlock_heap();
  if (grew) return header->size_class = size_class, block;
  void *moved = our_malloc(bytes);
  if (moved) memcpy(moved, block, held - sizeof *header), our_free(block);
  return moved;
}

static char *our_strdup(const char *text) {
  char *copy = text ? our_malloc(strlen(text) + 1) : NULL;
  return copy ? strcpy(copy, text) : NULL;
}

// The address of the whole block lies just before the aligned part.
static void *our_aligned_malloc(size_t bytes, size_t alignment) {
  char *block = fits_arena(bytes) && fits_arena(alignment) ? our_malloc(bytes + alignment + sizeof block) : NULL;
  if (!block) return NULL;
  char **aligned = (char **)(((uintptr_t)block + sizeof block + alignment - 1) & -alignment);
  aligned[-1] = block;
  return aligned;
}

static void our_aligned_free(void **aligned) {
  if (aligned) our_free(aligned[-1]);
}
