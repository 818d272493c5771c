// New memory is zero on a judge. Here a small block holds what Windows left in it as it started the program.

// A larger block comes from new pages, which must stay untouched so that they count as no memory.
enum { MOST_CLEARED = 1 << 14, FILLING = 0x5a };

void *__real_malloc(size_t bytes);

// The copy that shows memory which a program never set; see build/copies/copies.ts.
static int is_filled;

__attribute__((constructor(101))) static void ask_whether_filled(void) { is_filled = getenv("BANRYE_FILLED") != NULL; }

void *__wrap_malloc(size_t bytes) {
  void *block = __real_malloc(bytes);
  return block && (is_filled || bytes <= MOST_CLEARED) ? memset(block, is_filled ? FILLING : 0, bytes) : block;
}
