// Clocks and random numbers that need no system call. The linker sends them here.
// A seed drawn in main ends the prelude, so that each case draws its own. If much work lies between the seed and the
// first read, the prelude takes in both, and the seed changes only as often as the prelude is renewed.

enum { TIMED_CASES = 3, MUCH_WORK_MICROS = 200 };

clock_t __real_clock(void);
int __real_gettimeofday(void *, void *);
// std::random_device, which a C program is not linked with.
unsigned __real__ZNSt13random_device9_M_getvalEv(void *) __attribute__((weak));

static int prelude_saw_clock;

// Called as a case first reads. One quick case among the first few shows that there is little to gain.
static void weigh_chance(void) {
  if (!prelude->ended_by_chance) return;
  if (now_micros() - batch->case_began < MUCH_WORK_MICROS) prelude->ended_by_chance = 0;
  else if (prelude->ended_by_chance++ == TIMED_CASES) prelude->ignores_chance = 1, prelude->micros = 0;
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *time) {
  before_chance();
  prelude_saw_clock |= in_prelude;
  open_range(time, sizeof *time);
  int failed = __real_clock_gettime(clock, time);
  if (failed || in_prelude || !prelude_saw_clock || (clock != CLOCK_MONOTONIC && clock != CLOCK_REALTIME)) return failed;
  // A timer that the prelude started must not count the earlier cases.
  int64_t nanos = time->tv_sec * 1000000000ll + time->tv_nsec - (batch->case_began - prelude->ended) * 1000;
  *time = (struct timespec){nanos / 1000000000, nanos % 1000000000};
  return 0;
}

// The process's own CPU time would count the earlier cases, and not the prelude.
clock_t __wrap_clock(void) {
  if (!snapshot) return __real_clock();
  before_chance();
  return (in_prelude ? 0 : prelude->micros) + now_micros() - batch->case_began;
}

int __wrap_gettimeofday(void *time, void *zone) {
  end_prelude();
  return __real_gettimeofday(time, zone);
}

unsigned __wrap__ZNSt13random_device9_M_getvalEv(void *device) {
  before_chance();
  return __real__ZNSt13random_device9_M_getvalEv(device);
}
