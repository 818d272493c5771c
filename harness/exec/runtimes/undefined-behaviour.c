// Takes the place of the undefined-behaviour sanitizer's library, for a compiler that comes without it. The compiler
// still adds the checks, and calls these when one fails. They report in that library's words.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// The data of every check begins with its place.
struct Place {
  const char *file;
  uint32_t line, column;
};

// Each place is reported once. A warm runner only asks whether a case ends well.
static void report(struct Place *place, const char *what) {
  if (getenv("BANRYE_RUNNER")) exit(1);
  if (place->column == UINT32_MAX) return;
  fprintf(stderr, "%s:%u:%u: runtime error: %s\n", place->file, (unsigned)place->line, (unsigned)place->column, what);
  fflush(stderr);
  place->column = UINT32_MAX;
}

// The second is called in a build that must stop at its first report.
#define HANDLER(check, what) \
  void __ubsan_handle_##check(void *place) { report(place, what); } \
  void __ubsan_handle_##check##_abort(void *place) { report(place, what), _exit(1); }

HANDLER(add_overflow, "signed integer overflow")
HANDLER(sub_overflow, "signed integer overflow")
HANDLER(mul_overflow, "signed integer overflow")
HANDLER(negate_overflow, "signed integer overflow")
HANDLER(divrem_overflow, "division by zero, or one that overflows")
HANDLER(shift_out_of_bounds, "shift of more than its type holds")
HANDLER(out_of_bounds, "index is out of bounds")
