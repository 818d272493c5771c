// supervisor MEMORY_MB OUTPUT_BYTES PROCESSES FOLDER COMMAND...     (PROCESSES is 0 outside the sandbox)
// Starts COMMAND afresh for each request, in FOLDER unless that is empty, and measures it. It lives inside the sandbox,
// which would otherwise hide CPU time, memory and signals, and cost a start of its own for each case. See exec/channel.ts.
//
// Request: cpu_ms, most_asleep_ms, argument count, file count, count of files to read, most bytes of each;
//          then blobs: the input, each argument, each file's name and content, the name of each file to read.
// Result:  struct Result, the output, the start and end of standard error, a blob for each file to read.
//          The blob of a file that does not exist is the length NO_FILE alone.
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { REQUEST = 3, RESULTS = 4, CONTROL = 5 };
enum { TICK_MS = 10, ERROR_HALF = 8192, MOST_ARGUMENTS = 256 };
static const uint32_t NO_FILE = UINT32_MAX;
enum Stop { RAN, OUT_OF_TIME, ASLEEP, OUT_OF_MEMORY, TOO_MUCH_OUTPUT, TOO_MANY_PROCESSES };

struct Result {
  uint32_t code, signal, micros, peak_kb, stop, left_children, output_bytes, error_bytes, unread_bytes;
};

static struct Result result;
static char chunk[65536], errors[2 * ERROR_HALF];
static long memory_kb, output_limit, process_limit;
static const char *start_folder;

static void fail(const char *what) {
  perror(what);
  exit(1);
}

static uint32_t read_number(off_t *at) {
  uint32_t number;
  if (pread(REQUEST, &number, sizeof number, *at) != sizeof number) fail("request");
  *at += sizeof number;
  return number;
}

// In pieces, because a child's peak memory counts what its parent held when it forked.
static void copy_blob(off_t *at, int file) {
  for (uint32_t left = read_number(at); left > 0;) {
    ssize_t got = pread(REQUEST, chunk, left < sizeof chunk ? left : sizeof chunk, *at);
    if (got <= 0 || write(file, chunk, got) != got) fail("input");
    *at += got;
    left -= got;
  }
}

static char *read_string(off_t *at) {
  uint32_t length = read_number(at);
  char *text = calloc(length + 1, 1);
  if (!text || pread(REQUEST, text, length, *at) != length) fail("request");
  *at += length;
  return text;
}

// The fields of a /proc stat file that follow the command's name, which may hold anything.
static const char *stat_fields(const char *folder, const char *id) {
  static char line[1024];
  char path[600];
  snprintf(path, sizeof path, "%s/%s/stat", folder, id);
  int file = open(path, O_RDONLY);
  ssize_t got = file < 0 ? 0 : read(file, line, sizeof line - 1);
  if (file >= 0) close(file);
  line[got > 0 ? got : 0] = 0;
  const char *end = strrchr(line, ')');
  return end ? end + 2 : "";
}

// Waiting for a core counts as working, so a loaded machine makes no program look asleep.
static int is_working(pid_t child) {
  char folder[64];
  snprintf(folder, sizeof folder, "/proc/%d/task", child);
  DIR *threads = opendir(folder);
  int working = 0;
  for (struct dirent *thread; threads && !working && (thread = readdir(threads));) {
    char state = thread->d_name[0] == '.' ? 0 : *stat_fields(folder, thread->d_name);
    working = state == 'R' || state == 'D';
  }
  if (threads) closedir(threads);
  return working;
}

static long resident_kb(pid_t child) {
  char path[64];
  long pages = 0;
  snprintf(path, sizeof path, "/proc/%d/statm", child);
  FILE *file = fopen(path, "r");
  if (file && fscanf(file, "%*s %ld", &pages) != 1) pages = 0;
  if (file) fclose(file);
  return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

// The kernel's own limit does not hold for root.
static long process_count(void) {
  long count = 0;
  DIR *processes = opendir("/proc");
  for (struct dirent *process; processes && (process = readdir(processes));) count += atoi(process->d_name) > 0;
  if (processes) closedir(processes);
  return count;
}

static long clock_ms(clockid_t clock) {
  struct timespec now = {0, 0};
  clock_gettime(clock, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

// As a subreaper this process inherits whatever the program left behind, however it detached itself.
static void end_orphans(void) {
  while (waitpid(-1, NULL, WNOHANG) >= 0) {
    result.left_children = 1;
    DIR *processes = opendir("/proc");
    if (!processes) return;
    for (struct dirent *process; (process = readdir(processes));) {
      int parent = 0, id = atoi(process->d_name);
      if (id > 0 && sscanf(stat_fields("/proc", process->d_name), "%*c %d", &parent) == 1 && parent == getpid()) {
        kill(id, SIGKILL);
        waitpid(id, NULL, 0);
      }
    }
    closedir(processes);
  }
}

static void keep_errors(const char *bytes, size_t length) {
  size_t room = sizeof errors - result.error_bytes, taken = length < room ? length : room;
  memcpy(errors + result.error_bytes, bytes, taken);
  result.error_bytes += taken;
  size_t rest = length - taken > ERROR_HALF ? ERROR_HALF : length - taken;
  memmove(errors + ERROR_HALF, errors + ERROR_HALF + rest, ERROR_HALF - rest);
  memcpy(errors + sizeof errors - rest, bytes + length - rest, rest);
}

// Returns whether there was anything to read.
static int drain(struct pollfd *stream, int is_output) {
  ssize_t got = stream->fd < 0 ? -1 : read(stream->fd, chunk, sizeof chunk);
  if (got == 0) {
    close(stream->fd);
    stream->fd = -1;
  }
  if (got <= 0) return 0;
  if (!is_output) {
    keep_errors(chunk, got);
  } else if (result.output_bytes + got > output_limit) {
    result.stop = TOO_MUCH_OUTPUT;
  } else {
    if (pwrite(RESULTS, chunk, got, sizeof result + result.output_bytes) != got) fail("output");
    result.output_bytes += got;
  }
  return 1;
}

static void watch(pid_t child, struct pollfd *streams, long cpu_ms, long most_asleep_ms) {
  clockid_t cpu_clock;
  int has_clock = clock_getcpuclockid(child, &cpu_clock) == 0, status = 0;
  long last_tick = clock_ms(CLOCK_MONOTONIC), asleep_ms = 0;
  struct rusage usage;
  while (wait4(child, &status, result.stop == RAN ? WNOHANG : 0, &usage) != child) {
    poll(streams, 3, TICK_MS);
    if (streams[0].revents) drain(&streams[0], 1);
    if (streams[1].revents) drain(&streams[1], 0);
    if (streams[2].revents && read(streams[2].fd, chunk, sizeof chunk) < 0) fail("signal");
    long now = clock_ms(CLOCK_MONOTONIC);
    if (now - last_tick >= TICK_MS) {
      last_tick = now;
      // Ticks are counted, not timed, so that a machine that slept accuses no one.
      if (!is_working(child)) asleep_ms += TICK_MS;
      if (asleep_ms > most_asleep_ms) result.stop = ASLEEP;
      if (has_clock && clock_ms(cpu_clock) > cpu_ms) result.stop = OUT_OF_TIME;
      if (resident_kb(child) > memory_kb) result.stop = OUT_OF_MEMORY;
      if (process_limit && process_count() > process_limit) result.stop = TOO_MANY_PROCESSES;
    }
    if (result.stop != RAN) kill(child, SIGKILL);
  }
  end_orphans();
  while (result.stop == RAN && drain(&streams[0], 1)) {}
  while (drain(&streams[1], 0)) {}
  result.code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  uint64_t micros = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000ULL + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
  result.micros = micros > UINT32_MAX ? UINT32_MAX : micros;
  result.peak_kb = usage.ru_maxrss;
}

static int remove_inside(const char *path, const struct stat *stats, int kind, struct FTW *walk) {
  (void)stats, (void)kind;
  if (walk->level > 0) remove(path);
  return 0;
}

// Writes the end of a file to the results, as a blob.
static void report_file(const char *name, off_t most_bytes, off_t *at) {
  int file = open(name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  struct stat stats;
  uint32_t length = NO_FILE;
  off_t end = *at + sizeof length;
  if (fstat(file, &stats) == 0 && S_ISREG(stats.st_mode)) {
    lseek(file, stats.st_size > most_bytes ? stats.st_size - most_bytes : 0, SEEK_SET);
    length = 0;
    for (ssize_t got; (got = read(file, chunk, sizeof chunk)) > 0; length += got, end += got)
      if (pwrite(RESULTS, chunk, got, end) != got) fail("result");
  }
  if (file >= 0) close(file);
  if (pwrite(RESULTS, &length, sizeof length, *at) < 0) fail("result");
  *at = end;
}

static void serve(char **command, int words, int child_ended) {
  off_t at = 0;
  uint32_t cpu_ms = read_number(&at), most_asleep_ms = read_number(&at);
  uint32_t arguments = read_number(&at), files = read_number(&at), files_to_read = read_number(&at);
  uint32_t read_bytes = read_number(&at);
  // A real file: many programs open /dev/stdin, seek in it or map it.
  int input = memfd_create("input", MFD_CLOEXEC), output[2], error[2];
  if (input < 0 || pipe2(output, O_CLOEXEC) || pipe2(error, O_CLOEXEC)) fail("pipe");
  copy_blob(&at, input);
  off_t input_bytes = lseek(input, 0, SEEK_CUR);
  lseek(input, 0, SEEK_SET);

  char *argv[MOST_ARGUMENTS] = {0};
  if (words + arguments >= MOST_ARGUMENTS) fail("arguments");
  memcpy(argv, command, words * sizeof *argv);
  for (uint32_t index = 0; index < arguments; index++) argv[words + index] = read_string(&at);
  for (uint32_t index = 0; index < files; index++) {
    char *name = read_string(&at);
    int file = open(name, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, 0600);
    copy_blob(&at, file);
    close(file);
    free(name);
  }

  memset(&result, 0, sizeof result);
  pid_t child = fork();
  if (child < 0) fail("fork");
  if (child == 0) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input, 0), dup2(output[1], 1), dup2(error[1], 2);
    if (*start_folder && (chdir(start_folder) || setenv("PWD", start_folder, 1))) fail(start_folder);
    // This call also runs a script that has no #! line.
    execvp(argv[0], argv);
    perror(argv[0]);
    _exit(127);
  }
  close(output[1]), close(error[1]);
  fcntl(output[0], F_SETFL, O_NONBLOCK), fcntl(error[0], F_SETFL, O_NONBLOCK);
  struct pollfd streams[] = {{output[0], POLLIN, 0}, {error[0], POLLIN, 0}, {child_ended, POLLIN, 0}};
  watch(child, streams, cpu_ms, most_asleep_ms);
  off_t read_up_to = lseek(input, 0, SEEK_CUR);
  result.unread_bytes = read_up_to < input_bytes ? input_bytes - read_up_to : 0;
  close(input);

  for (int index = 0; index < 2; index++) if (streams[index].fd >= 0) close(streams[index].fd);
  for (uint32_t index = 0; index < arguments; index++) free(argv[words + index]);
  off_t end = sizeof result + result.output_bytes + result.error_bytes;
  for (uint32_t index = 0; index < files_to_read; index++) {
    char *name = read_string(&at);
    report_file(name, read_bytes, &end);
    free(name);
  }
  nftw(".", remove_inside, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
  if (pwrite(RESULTS, errors, result.error_bytes, sizeof result + result.output_bytes) < 0) fail("result");
  if (pwrite(RESULTS, &result, sizeof result, 0) < 0) fail("result");
}

int main(int argc, char **argv) {
  if (argc < 6) return 2;
  memory_kb = atol(argv[1]) * 1024;
  output_limit = atol(argv[2]);
  process_limit = atol(argv[3]);
  start_folder = argv[4];
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_DUMPABLE, 0);
  for (int file = REQUEST; file <= CONTROL; file++) fcntl(file, F_SETFD, FD_CLOEXEC);
  sigset_t ended;
  sigemptyset(&ended);
  sigaddset(&ended, SIGCHLD);
  sigprocmask(SIG_BLOCK, &ended, NULL);
  int child_ended = signalfd(-1, &ended, SFD_CLOEXEC);

  char byte = '\n';
  while (write(CONTROL, &byte, 1) == 1 && read(CONTROL, &byte, 1) == 1) serve(argv + 5, argc - 5, child_ended);
  return 0;
}
