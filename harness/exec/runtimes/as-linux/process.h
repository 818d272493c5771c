// A process: its arguments, its clock, how it ends, and the commands that keep its window open.

// exec/system/windows/status.ts reads this status as SIGABRT. The library's own is 3, which a program may also choose.
enum { ABORTED = 0x40000015, COMMAND_NOT_FOUND = 127 << 8 };

// msvcrt buffers standard error on a pipe, which would lose the words of an uncaught exception.
static void end_as_aborted(int number) {
  (void)number;
  fflush(stderr);
  _exit(ABORTED);
}

__attribute__((constructor(101))) static void watch_for_abort(void) { signal(SIGABRT, end_as_aborted); }

int __real_system(const char *command);

// A judge's shell has none of these. Here they would print, wait, or take a byte of the input.
int __wrap_system(const char *command) {
  static const char *const OF_CONSOLE[] = {"pause", "cls", "color", "title", "chcp", "mode", "timeout"};
  char word[16] = "";
  if (command) sscanf(command, " %15[a-zA-Z]", word);
  for (char *letter = word; *letter; letter++) *letter |= 'a' - 'A';
  for (size_t at = 0; at < sizeof OF_CONSOLE / sizeof *OF_CONSOLE; at++) {
    if (strcmp(word, OF_CONSOLE[at]) == 0) return COMMAND_NOT_FOUND;
  }
  return __real_system(command);
}

// A judge counts microseconds.
long long banrye_clock(void) { return clock() * (1000000LL / CLOCKS_PER_SEC); }

char **banrye_arguments(int *count) { return *count = __argc, __argv; }
