// What the parts of the runtime share.

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { PAGE_BYTES = 4096 };

// abort would go through the program's imports, which are ours.
static void end_process(void) {
  for (;;) TerminateProcess(GetCurrentProcess(), 1);
}

static void require(int condition) {
  if (!condition) end_process();
}

static void *reserve_private(size_t bytes) {
  void *memory = VirtualAlloc(NULL, bytes + 1, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  require(memory != NULL);
  return memory;
}

// The start of what Windows keeps about the running thread.
struct ThreadBlock {
  void *exception_handlers;
  char *stack_base, *stack_limit;
  void *others[8];
  char **thread_locals;
};

static struct ThreadBlock *this_thread(void) { return (struct ThreadBlock *)NtCurrentTeb(); }
