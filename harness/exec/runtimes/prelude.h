// A program's prelude is what it does before it touches its input. That is the same for every case, so one child
// of the server runs it, and then forks the processes that run the cases. A case's time does not include it.

// A prelude may draw a seed, so it is run anew once the cases have taken this many times as long.
enum { RENEWAL = 100, STDIO_BYTES = 4096 };

// Shared by all the processes.
static struct Prelude {
  uint64_t micros, ended;
  // Whether it ends at main, or for the fork runner at once: the program has shown that it has no first read.
  int ends_early;
  // Whether it has ended, and whether a clock or a random number ended it; see clocks.h.
  int is_over, ended_by_chance, ignores_chance;
  // Whether the program has state that only a fork puts back.
  int must_fork;
} *prelude;

static int in_prelude, in_main;
// What each process that runs cases does first.
static void (*after_fork)(void);

static void stop_watching_system_calls(void);

// Arguments differ from case to case, and nothing shows when a program looks at one.
static int may_wait_for_read(void) { return !prelude->ends_early && batch->arguments == 0; }

static int needs_renewal(void) { return batch->micros_in_cases > RENEWAL * prelude->micros; }

// Returns only in a child, which is to run the prelude.
static void begin_prelude(void) {
  prelude = reserve(sizeof *prelude, MAP_SHARED);
  // stdio would ask the kernel about each stream to size its buffer, in every case.
  setvbuf(stdin, malloc(STDIO_BYTES), _IOFBF, STDIO_BYTES), setvbuf(stdout, malloc(STDIO_BYTES), _IOFBF, STDIO_BYTES);
  while (!fork_for_case()) {
    if (!prelude->is_over) prelude->ends_early = 1, tell_harness('>');
    prelude->is_over = prelude->ended_by_chance = prelude->must_fork = batch->prelude_bytes = 0;
  }
  tell_harness('<');
  in_prelude = 1;
}

// Returns in a process that has a case ready: once, or for the snapshot runner once for each case.
static void end_prelude(void) {
  if (!in_prelude) return;
  in_prelude = 0;
  stop_watching_system_calls();
  // The cases would share an open descriptor.
  if (may_wait_for_read() && fcntl(3, F_GETFD) >= 0) hand_case_back();
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  if (over_memory(&usage, 0)) abort();
  batch->prelude_bytes = batch->in_memory ? batch->record.length : lseek(OUTPUT, 0, SEEK_END);
  batch->micros_in_cases = 0;
  prelude->ended = now_micros();
  prelude->micros = prelude->ended - batch->case_began;
  prelude->is_over = 1;
  tell_harness('>');
  while (!fork_for_case()) {
    if (!batch->running && needs_renewal()) REAL(_exit)(0);
  }
  if (after_fork) after_fork();
}

// Each case gets a seed of its own, unless the seed is drawn in a constructor or before much other work.
static void before_chance(void) {
  if (!in_prelude || !in_main || prelude->ignores_chance) return;
  prelude->ended_by_chance = 1;
  end_prelude();
}
