// Linked into a C or C++ program, this runs batches of cases in it; see exec/warm.ts for the batch format.
// BANRYE_RUNNER=fork forks for each case, before the program's constructors run.
// BANRYE_RUNNER=snapshot forks only after a crash, and puts memory back after each case; see snapshot.h.
// Without the variable, the program runs as if this file were not there.
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Copies of the harness's descriptors, above any that the program is likely to open.
enum { KEPT = 100, INPUT = KEPT, OUTPUT = KEPT + 1, REQUEST = KEPT + 3, RESULTS = KEPT + 4, CONTROL = KEPT + 5 };
enum { BUFFER_BYTES = 1 << 22, WORDS_BYTES = 1 << 16, BATCH_MICROS = 250000 };
enum { ASSERTION = 2, RUST_PANIC = 101 };

// Shared by the server and its child, so the server knows which case a dead child was on.
struct Batch {
  uint32_t left, memory_mb, arguments, files, running, next, unread, input_end, in_memory;
  int ok_statuses[2];
  char **argv;
  uint64_t began, case_began;
  struct {
    uint32_t fault, micros, length;
    char bytes[BUFFER_BYTES];
  } record;
  char request[BUFFER_BYTES], words[WORDS_BYTES];
};

static struct Batch *batch;

static uint64_t now_micros(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000ull + now.tv_nsec / 1000;
}

static void require(int condition) {
  if (!condition) abort();
}

static void await_batch(void) {
  char byte = '\n';
  if (write(CONTROL, &byte, 1) != 1 || read(CONTROL, &byte, 1) != 1) abort();
  require(pread(REQUEST, batch->request, sizeof batch->request, 0) > 0);
  batch->next = 4 * sizeof(uint32_t);
  memcpy(&batch->left, batch->request, batch->next);
  lseek(RESULTS, 0, SEEK_SET);
  batch->began = batch->case_began = now_micros();
}

// Moves past the next blob of the request, and returns its length.
static uint32_t skip_blob(void) {
  uint32_t length;
  memcpy(&length, batch->request + batch->next, sizeof length);
  batch->next += sizeof length + length;
  return length;
}

// Copies the next blob to `word` as a C string, and returns where the next one may go.
static char *take_word(char *word) {
  uint32_t length = skip_blob();
  require(word + length < batch->words + WORDS_BYTES);
  memcpy(word, batch->request + batch->next - length, length);
  word[length] = 0;
  return word + length + 1;
}

static void take_arguments_and_files(void) {
  char *word = batch->words;
  for (uint32_t index = 1; index <= batch->arguments; index++) word = take_word(batch->argv[index] = word);
  for (uint32_t index = 0; index < batch->files; index++) {
    take_word(word);
    uint32_t length = skip_blob();
    int file = open(word, O_WRONLY | O_CREAT | O_NOFOLLOW, 0600);
    require(pwrite(file, batch->request + batch->next - length, length, 0) == length && ftruncate(file, length) == 0);
    close(file);
  }
}

static void begin_case(void) {
  batch->case_began = now_micros();
  if (batch->left == 0 || batch->case_began - batch->began > BATCH_MICROS) await_batch();
  uint32_t length = skip_blob();
  batch->input_end = batch->next;
  batch->unread = batch->next - length;
  take_arguments_and_files();
  batch->left--;
  batch->running = 1;
  batch->record.length = 0;
  if (batch->in_memory) return;
  require(pwrite(INPUT, batch->request + batch->unread, length, 0) == length && ftruncate(INPUT, length) == 0);
  lseek(INPUT, 0, SEEK_SET);
}

static int over_memory(const struct rusage *usage) {
#ifdef __APPLE__
  return usage->ru_maxrss >> 20 > batch->memory_mb;
#else
  return usage->ru_maxrss >> 10 > batch->memory_mb;
#endif
}

static void end_case(int fault) {
  ssize_t length = batch->record.length;
  if (!batch->in_memory) {
    length = pread(OUTPUT, batch->record.bytes, BUFFER_BYTES, 0);
    require(length >= 0 && ftruncate(OUTPUT, 0) == 0);
    lseek(OUTPUT, 0, SEEK_SET);
  }
  batch->record.fault = fault ? fault : length == BUFFER_BYTES;
  batch->record.length = batch->record.fault ? 0 : length;
  batch->record.micros = now_micros() - batch->case_began;
  require(write(RESULTS, &batch->record, 3 * sizeof(uint32_t) + batch->record.length) > 0);
  batch->running = 0;
}

static int is_set(const char *variable, const char *value) {
  const char *chosen = getenv(variable);
  return chosen && strcmp(chosen, value) == 0;
}

static void set_up(char **argv) {
  for (int file = 0; file <= 5; file++) dup2(file, KEPT + file);
  close(3), close(4), close(5);
  batch = mmap(NULL, sizeof *batch, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  require(batch != MAP_FAILED);
  batch->argv = argv;
}

static int number_in(const char *variable) {
  const char *value = getenv(variable);
  return value ? atoi(value) : 0;
}

static int fault_of_exit(int status) {
  if (status == batch->ok_statuses[0] || status == batch->ok_statuses[1]) return 0;
  return status == RUST_PANIC ? ASSERTION : 1;
}

// Returns only in a child, with a case ready on standard input.
static void serve(void) {
  batch->ok_statuses[0] = number_in("BANRYE_OK_STATUS");
  batch->ok_statuses[1] = number_in("BANRYE_OTHER_OK_STATUS");
  for (;;) {
    begin_case();
    pid_t child = fork();
    require(child >= 0);
    if (child == 0) return;
    int status;
    struct rusage usage;
    require(wait4(child, &status, 0, &usage) == child);
    int fault = WIFEXITED(status) ? fault_of_exit(WEXITSTATUS(status)) : WTERMSIG(status) == SIGABRT ? ASSERTION : 1;
    if (batch->running) end_case(over_memory(&usage) ? 1 : fault);
  }
}

// glibc and macOS give a constructor the arguments of main.
__attribute__((constructor(101))) static void serve_by_forking(int argc, char **argv) {
  (void)argc;
  if (!is_set("BANRYE_RUNNER", "fork")) return;
  set_up(argv);
  serve();
}

#ifdef SNAPSHOT
#include "streams.h"
#include "snapshot.h"
#endif
