// Linked into a C or C++ program that calls __sanitizer_cov_trace_pc in each basic block, this counts its work.
// See exec/counter.ts for the budget's file and the report, and build/counting/native-lines.ts for the table of lines.
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_CHECK = 1 << 12, BYTES_A_STEP = 32, SAMPLE_MICROS = 2000 };

#ifdef _WIN32
#include "on-windows.h"
#else
#include "on-posix.h"
#endif

// The driver of a function sets this to have its prints dropped; see drivers/driver.h.
int BANRYE_MUTED __attribute__((UNLESS_DEFINED));

// The first entry of the table is the last line that it names.
static const uint16_t *table;
static uintptr_t table_length;
static uint64_t steps, next_check = FIRST_CHECK, next_reading = FIRST_CHECK, steps_at[1 << 16];
static volatile unsigned last_line;
static int output = 1;
// What is reported: the steps, or the samples.
static uint64_t samples_at[1 << 16], *counts = steps_at, *total = &steps, samples;
static double sampled_seconds;

static void report(int is_cut) {
  unsigned lines = table_length ? table[0] : 0;
  char text[32 * lines + 64], *end = text;
  end += sprintf(end, "\1work %d %llu", is_cut, (unsigned long long)*total);
  for (unsigned line = 1; line <= lines; line++) {
    if (counts[line]) end += sprintf(end, " %u:%llu", line, (unsigned long long)counts[line]);
  }
  *end++ = '\2';
  BANRYE_MUTED = 0;
  if (write(output, text, end - text) < 0) abort();
}

// Returns the most steps.
static uint64_t read_budget(double *seconds) {
  char text[64] = {0}, *rest = text;
  int file = open(".banrye-budget", O_RDONLY);
  uint64_t most = file >= 0 && read(file, text, sizeof text - 1) > 0 ? strtoull(text, &rest, 10) : UINT64_MAX;
  if (file >= 0) close(file);
  if (seconds) *seconds = strtod(rest, NULL);
  return most;
}

static void take_sample(int signal) {
  (void)signal;
  static int is_late;
  double share = clock() / (sampled_seconds * CLOCKS_PER_SEC);
  if (share > 0.5 && !is_late++) samples = 0, memset(samples_at, 0, sizeof samples_at);
  samples++, samples_at[last_line]++;
  if (share > 1) report(1), _exit(0);
}

static void sample_if_asked(void) {
  if (getenv("BANRYE_RUNNER")) return;
  read_budget(&sampled_seconds);
  if (sampled_seconds <= 0) return;
  counts = samples_at, total = &samples, next_check = UINT64_MAX;
  call_often(take_sample);
}

__attribute__((constructor(102))) static void set_up(void) {
  // A program may close its output, and a driver redirects it.
  output = kept_output();
  sample_if_asked();
  int file = open_lines();
  if (file < 0) return;
  off_t bytes = lseek(file, 0, SEEK_END);
  table = contents_of(file, bytes);
  if (table) table_length = bytes / sizeof *table;
  close(file);
}

// The program's static destructors have run by now.
__attribute__((destructor(102))) static void report_at_exit(void) {
  int was_muted = BANRYE_MUTED;
  report(0);
  BANRYE_MUTED = was_muted;
}

// The budget is read again and again, since a snapshot may hold that of an earlier case.
__attribute__((noinline)) static void check_budget(void) {
  uint64_t most = read_budget(NULL);
  if (steps >= most) report(1), _exit(0);
  if (steps >= next_reading) next_reading = steps + steps / 2;
  next_check = most < next_reading ? most : next_reading;
}

static inline unsigned line_before(const void *return_address) {
  uintptr_t index = ((uintptr_t)return_address - 1 - (uintptr_t)FIRST_ADDRESS) / 4;
  return index < table_length ? table[index] : 0;
}

static inline void charge(const void *return_address, void *const *frame, uint64_t amount) {
  unsigned line = line_before(return_address);
  if (!line) line = line_before(return_address_of_caller(frame));
  if (!line) line = last_line;
  last_line = line;
  steps_at[line] += amount;
  if ((steps += amount) >= next_check) check_budget();
}

#define CHARGE(amount) charge(__builtin_return_address(0), __builtin_frame_address(0), amount)
#define CHARGE_BYTES(bytes) CHARGE((bytes) / BYTES_A_STEP)

void __sanitizer_cov_trace_pc(void) { CHARGE(1); }

// objcopy sends the program's own calls to the functions below; see build/counting/native.ts.

void banrye__exit(int status) { report(0), _exit(status); }
void banrye__Exit(int status) { banrye__exit(status); }
void banrye_quick_exit(int status) { banrye__exit(status); }

void *banrye_memcpy(void *to, const void *from, size_t bytes) { return CHARGE_BYTES(bytes), memmove(to, from, bytes); }
void *banrye_memmove(void *to, const void *from, size_t bytes) { return CHARGE_BYTES(bytes), memmove(to, from, bytes); }
void *banrye_memset(void *to, int value, size_t bytes) { return CHARGE_BYTES(bytes), memset(to, value, bytes); }
char *banrye_strcpy(char *to, const char *from) { return CHARGE_BYTES(strlen(from)), strcpy(to, from); }
char *banrye_stpcpy(char *to, const char *from) { return CHARGE_BYTES(strlen(from)), strcpy(to, from) + strlen(from); }
char *banrye_strncpy(char *to, const char *from, size_t bytes) { return CHARGE_BYTES(bytes), strncpy(to, from, bytes); }
char *banrye_strcat(char *to, const char *from) { return CHARGE_BYTES(strlen(to) + strlen(from)), strcat(to, from); }
char *banrye_strncat(char *to, const char *from, size_t most) { return CHARGE_BYTES(strlen(to)), strncat(to, from, most); }

size_t banrye_strlen(const char *text) {
  size_t length = strlen(text);
  return CHARGE_BYTES(length), length;
}

void *banrye_memchr(const char *bytes, int value, size_t length) {
  char *found = memchr(bytes, value, length);
  return CHARGE_BYTES(found ? (size_t)(found - bytes) : length), found;
}

char *banrye_strchr(const char *text, int value) {
  char *found = strchr(text, value);
  return CHARGE_BYTES(found ? (size_t)(found - text) : strlen(text)), found;
}

char *banrye_strstr(const char *text, const char *part) {
  char *found = strstr(text, part);
  return CHARGE_BYTES(found ? (size_t)(found - text) : strlen(text)), found;
}

// How many bytes a comparison reads, to within a factor of two.
static size_t compared(const char *first, const char *second, size_t most, int is_text) {
  size_t bytes = BYTES_A_STEP;
  if (is_text) {
    while (bytes <= most && strnlen(first, bytes) == bytes && strncmp(first, second, bytes) == 0) bytes *= 2;
  } else {
    while (bytes <= most && memcmp(first + bytes / 2, second + bytes / 2, bytes / 2) == 0) bytes *= 2;
  }
  return bytes / 2;
}

int banrye_memcmp(const void *first, const void *second, size_t bytes) {
  int order = memcmp(first, second, bytes);
  if (bytes < BYTES_A_STEP || memcmp(first, second, BYTES_A_STEP) != 0) return order;
  return CHARGE_BYTES(order ? compared(first, second, bytes, 0) : bytes), order;
}

int banrye_bcmp(const void *first, const void *second, size_t bytes) { return banrye_memcmp(first, second, bytes); }

int banrye_strcmp(const char *first, const char *second) {
  return CHARGE_BYTES(compared(first, second, SIZE_MAX, 1)), strcmp(first, second);
}

int banrye_strncmp(const char *first, const char *second, size_t most) {
  return CHARGE_BYTES(compared(first, second, most, 1)), strncmp(first, second, most);
}
