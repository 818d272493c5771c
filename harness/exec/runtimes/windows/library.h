// What the C library and Windows keep for a program, beside its heap and its streams.

enum { MOST_CHANGES = 256 };

// Put back with the program's other variables.
static struct Handler {
  void (*run)(void);
  struct Handler *next;
} *exit_handlers;

// Outside the memory that is put back.
static struct Library {
  int error, file_mode, has_locale;
  uint64_t prelude_micros;
  // What the case did to the thread's slots, in which GCC keeps thread_local variables and the exception in flight,
  // and to the table of atoms, in which TDM-GCC keeps the addresses of its library's variables.
  struct Change {
    enum { NEW_SLOT, SET_SLOT, NEW_ATOM } kind;
    DWORD number;
    void *value;
  } changes[MOST_CHANGES];
  int change_count;
  // Clang keeps thread_local variables in a block that the loader makes.
  char *thread_locals, *saved_locals;
  size_t local_bytes;
} *library;

static DWORD(WINAPI *real_tls_alloc)(void);
static BOOL(WINAPI *real_tls_set_value)(DWORD, void *);
static ATOM(WINAPI *real_add_atom)(const char *);
static void (*real_srand)(unsigned);
static void *(*real_signal)(int, void *);
static char *(*real_setlocale)(int, const char *);

__attribute__((noreturn)) static void finish_case(int fault);

static int our_atexit(void (*run)(void)) {
  struct Handler *handler = our_malloc(sizeof *handler);
  if (!handler) return -1;
  *handler = (struct Handler){run, exit_handlers};
  exit_handlers = handler;
  return 0;
}

static void *our_onexit(void (*run)(void)) { return our_atexit(run) == 0 ? run : NULL; }

static void run_exit_handlers(void) {
  for (struct Handler *handler; (handler = exit_handlers);) exit_handlers = handler->next, handler->run();
}

static void exit_at_once(int status) { finish_case(fault_of_exit(status & 255)); }

static void our_exit(int status) { run_exit_handlers(), exit_at_once(status); }

static void WINAPI our_exit_process(UINT status) { exit_at_once(status); }

static void our_abort(void) { finish_case(ASSERTION); }

// An abort is a fault whatever a handler would make of it, so only a fresh process needs that handler.
static void *our_signal(int number, void *handler) {
  return number == SIGABRT ? NULL : (make_last_case(), real_signal(number, handler));
}

// The C library counts from the start of the process.
static clock_t our_clock(void) { return (library->prelude_micros + now_micros() - batch->case_began) / (1000000 / CLOCKS_PER_SEC); }

// libstdc++ sets the "C" locale whenever it reads or prints a real number.
static char *our_setlocale(int category, const char *name) {
  library->has_locale |= name && strcmp(name, "C") != 0;
  return real_setlocale(category, name);
}

static void note_change(struct Change change) {
  if (!tracker || is_last_case()) return;
  for (const struct Change *each = library->changes; each < library->changes + library->change_count; each++) {
    if (change.kind == SET_SLOT && each->kind == SET_SLOT && each->number == change.number) return;
  }
  if (library->change_count < MOST_CHANGES) library->changes[library->change_count++] = change;
  else make_last_case();
}

static DWORD WINAPI our_tls_alloc(void) {
  DWORD slot = real_tls_alloc();
  note_change((struct Change){NEW_SLOT, slot, NULL});
  return slot;
}

static BOOL WINAPI our_tls_set_value(DWORD slot, void *value) {
  note_change((struct Change){SET_SLOT, slot, TlsGetValue(slot)});
  return real_tls_set_value(slot, value);
}

static ATOM WINAPI our_add_atom(const char *name) {
  ATOM atom = real_add_atom(name);
  note_change((struct Change){NEW_ATOM, atom, NULL});
  return atom;
}

// A lock that the prelude made would be deleted by every case.
static void WINAPI keep_lock(CRITICAL_SECTION *lock) { (void)lock; }

static void save_library(char *program) {
  library->error = errno, library->file_mode = _fmode;
  const IMAGE_TLS_DIRECTORY *locals = table_of(program, IMAGE_DIRECTORY_ENTRY_TLS);
  if (!locals) return;
  library->local_bytes = (char *)locals->EndAddressOfRawData - (char *)locals->StartAddressOfRawData + locals->SizeOfZeroFill;
  library->thread_locals = this_thread()->thread_locals[*(DWORD *)locals->AddressOfIndex];
  library->saved_locals = memcpy(reserve_private(library->local_bytes), library->thread_locals, library->local_bytes);
}

static void reset_library(void) {
  while (library->change_count > 0) {
    struct Change change = library->changes[--library->change_count];
    if (change.kind == NEW_SLOT) TlsFree(change.number);
    if (change.kind == SET_SLOT) real_tls_set_value(change.number, change.value);
    if (change.kind == NEW_ATOM) DeleteAtom(change.number);
  }
  if (library->local_bytes) memcpy(library->thread_locals, library->saved_locals, library->local_bytes);
  if (library->has_locale) real_setlocale(LC_ALL, "C");
  library->has_locale = 0;
  static char no_words[1];
  real_srand(1), strtok(no_words, " ");
  errno = library->error, _fmode = library->file_mode;
}
