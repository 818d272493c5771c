// How a server on POSIX passes its batches, and forks for their cases; see exec/system/posix/server.ts.

enum { DIALOGUE_RESULT = 9 };

static uint64_t micros_of(clockid_t clock) {
  struct timespec now;
  REAL(clock_gettime)(clock, &now);
  return now.tv_sec * 1000000ull + now.tv_nsec / 1000;
}

static uint64_t now_micros(void) { return micros_of(CLOCK_MONOTONIC); }

static void tell_harness(char byte) { require(REAL(write)(CONTROL, &byte, 1) == 1); }

static void await_request(void) {
  char byte;
  require(REAL(read)(CONTROL, &byte, 1) == 1);
  require(pread(REQUEST, batch->request, sizeof batch->request, 0) > 0);
  lseek(RESULTS, 0, SEEK_SET);
}

static void add_result(const void *record, uint32_t length) { require(REAL(write)(RESULTS, record, length) > 0); }

static void lay_file(const char *name, const char *bytes, uint32_t length) {
  int file = open(name, O_WRONLY | O_CREAT | O_NOFOLLOW, 0600);
  require(pwrite(file, bytes, length, 0) == length && ftruncate(file, length) == 0);
  close(file);
}

static void lay_streams(const char *input, uint32_t length) {
  require(pwrite(INPUT, input, length, 0) == length && ftruncate(INPUT, length) == 0);
  require(ftruncate(OUTPUT, batch->prelude_bytes) == 0);
  lseek(INPUT, 0, SEEK_SET), lseek(OUTPUT, 0, SEEK_END);
}

static uint32_t read_output(void) {
  ssize_t length = pread(OUTPUT, batch->record.bytes, BUFFER_BYTES, 0);
  require(length >= 0);
  return length;
}

// `own_kb` is the part of the peak that belongs to the runner.
static int over_memory(const struct rusage *usage, long own_kb) {
#ifdef __APPLE__
  return (usage->ru_maxrss / 1024 - own_kb) / 1024 > batch->memory_mb;
#else
  return (usage->ru_maxrss - own_kb) / 1024 > batch->memory_mb;
#endif
}

// Returns 1 in a child that has a case ready, and 0 in the parent once that child has ended.
static int fork_for_case(void) {
  begin_case();
  pid_t child = REAL(fork)();
  require(child >= 0);
  if (child == 0) return 1;
  int status;
  struct rusage usage;
  require(wait4(child, &status, 0, &usage) == child);
  int fault = WIFEXITED(status) ? fault_of_exit(WEXITSTATUS(status)) : WTERMSIG(status) == SIGABRT ? ASSERTION : 1;
  if (batch->running && !batch->handed_back) end_case(over_memory(&usage, 0) ? 1 : fault);
  return 0;
}

// Puts the pipes of a dialogue in the place of the case's input and output; see exec/piped.ts.
static void connect_pipes(const char *folder) {
  int place = open(folder, O_RDONLY), input = openat(place, "in", O_RDONLY), output = openat(place, "out", O_WRONLY);
  require(dup2(input, 0) == 0 && dup2(output, 1) == 1 && dup2(OUTPUT, DIALOGUE_RESULT) == DIALOGUE_RESULT);
  close(place), close(input), close(output);
  require(REAL(write)(1, ".", 1) == 1);
}

static void hand_case_back(void) {
  batch->handed_back = 1;
  REAL(_exit)(0);
}

static void open_batches(char **argv) {
  for (int file = 0; file <= 5; file++) dup2(file, KEPT + file);
  close(3), close(4), close(5);
  batch = reserve(sizeof *batch, MAP_SHARED);
  case_arguments = argv;
  take_ok_statuses();
}
