// What counting.c needs of Linux and macOS.
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>

enum { LARGEST_FRAME = 1 << 14, KEPT_OUTPUT = 200 };

#ifdef __ELF__
extern char __executable_start[];
#define FIRST_ADDRESS __executable_start
#else
#define FIRST_ADDRESS 0
#endif
#define UNLESS_DEFINED weak

static uintptr_t stack_top;

__attribute__((constructor(102))) static void find_stack_top(int argc, char **argv) {
  (void)argc;
  stack_top = (uintptr_t)argv;
}

// A frame holds its caller's frame and then its return address. A pragma may have left the caller without a frame.
static inline const void *return_address_of_caller(void *const *frame) {
  void *const *caller = frame[0];
  return (uintptr_t)caller - (uintptr_t)frame < LARGEST_FRAME && (uintptr_t)caller < stack_top ? caller[1] : NULL;
}

static int kept_output(void) { return getenv("BANRYE_STREAMS") ? 1 : fcntl(1, F_DUPFD, KEPT_OUTPUT); }

static int open_lines(void) {
  const char *name = getenv("BANRYE_LINES");
  return name ? open(name, O_RDONLY) : -1;
}

static const void *contents_of(int file, size_t bytes) {
  void *contents = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, file, 0);
  return contents == MAP_FAILED ? NULL : contents;
}

static void call_often(void (*sample)(int)) {
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = sample, .sa_flags = SA_RESTART}, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, SAMPLE_MICROS}, {0, SAMPLE_MICROS}}, NULL);
}
