// The numbers that a judge draws. MinGW's rand has 15 bits, and another sequence.

// Each number is the sum of those that came 3 and 31 places before it.
enum { LONG_LAG = 31, SHORT_LAG = 3, DROPPED = 310 };
static uint32_t drawn[LONG_LAG];
static int oldest = -1;

long long banrye_random(void) {
  if (oldest < 0) banrye_srandom(1);
  uint32_t sum = drawn[(oldest + SHORT_LAG) % LONG_LAG] += drawn[oldest];
  oldest = (oldest + 1) % LONG_LAG;
  return sum >> 1;
}

void banrye_srandom(unsigned seed) {
  drawn[0] = seed ? seed : 1;
  for (int at = 1; at < LONG_LAG; at++) {
    long long next = 16807LL * (int32_t)drawn[at - 1] % INT32_MAX;
    drawn[at] = (uint32_t)(next < 0 ? next + INT32_MAX : next);
  }
  oldest = 0;
  for (int at = 0; at < DROPPED; at++) banrye_random();
}

int __wrap_rand(void) { return (int)banrye_random(); }
void __wrap_srand(unsigned seed) { banrye_srandom(seed); }

// POSIX gives the constants of this generator.
static uint64_t state48;
static uint64_t next48(void) { return state48 = (state48 * 0x5DEECE66DULL + 11) & ((1ULL << 48) - 1); }

void banrye_srand48(long long seed) { state48 = (uint64_t)(uint32_t)seed << 16 | 0x330E; }
long long banrye_lrand48(void) { return (long long)(next48() >> 17); }
double banrye_drand48(void) { return (double)next48() / (double)(1ULL << 48); }
