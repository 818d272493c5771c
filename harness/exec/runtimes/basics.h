// What the warm runtimes share. REAL names a function that the linker may have sent to a wrapper of ours.

// Copies of the harness's descriptors, above any that the program is likely to open.
enum { KEPT = 100, INPUT = KEPT, OUTPUT = KEPT + 1, REQUEST = KEPT + 3, RESULTS = KEPT + 4, CONTROL = KEPT + 5 };

static void require(int condition) {
  if (!condition) abort();
}

static void *reserve(size_t bytes, int sharing) {
  void *memory = REAL(mmap)(NULL, bytes + 1, PROT_READ | PROT_WRITE, sharing | MAP_ANON | MAP_NORESERVE, -1, 0);
  require(memory != MAP_FAILED);
  return memory;
}
