// How the pages of pages.h are protected and opened on Windows.

// Windows charges for memory once it is committed, whether it is used or not.
static void *reserve_for_copies(size_t bytes) {
  void *memory = VirtualAlloc(NULL, bytes + 1, MEM_RESERVE, PAGE_NOACCESS);
  require(memory != NULL);
  return memory;
}

static void *claim_for_copy(void *start, size_t bytes) {
  require(VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE) != NULL);
  return start;
}

static int set_writable(void *start, size_t bytes, int is_writable) {
  DWORD before;
  return VirtualProtect(start, bytes, is_writable ? PAGE_READWRITE : PAGE_READONLY, &before);
}

static LONG CALLBACK on_exception(EXCEPTION_POINTERS *exception) {
  const EXCEPTION_RECORD *record = exception->ExceptionRecord;
  int is_write = record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION && record->ExceptionInformation[0] == 1;
  if (is_write && open_for_write((char *)record->ExceptionInformation[1])) return EXCEPTION_CONTINUE_EXECUTION;
  // Windows takes its time over a crash. An exception of C++ has another first digit.
  require(record->ExceptionCode >> 28 != 0xc);
  return EXCEPTION_CONTINUE_SEARCH;
}
