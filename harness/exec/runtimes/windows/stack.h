// Puts back the stack: what was in use at the snapshot is copied, and all below that is cleared.
// Windows lowers a thread's stack limit whenever the guard page under it is touched, so the limit shows how far to clear.

// Growing back a page costs about as much as clearing it this many times.
enum { STACK_PATIENCE = 64, KEPT_STACK_BYTES = 1 << 15 };

// Outside the memory that is put back.
static struct Stack {
  struct Return start;
  void *exception_handlers;
  char *kept_limit;
  uint32_t cases_since_raising, patience;
} *stack;

// This is what _resetstkoflw does. The pages below stay committed.
static void raise_stack_limit(void) {
  DWORD before;
  require(VirtualProtect(stack->kept_limit - PAGE_BYTES, PAGE_BYTES, PAGE_READWRITE | PAGE_GUARD, &before));
  this_thread()->stack_limit = stack->kept_limit;
  stack->cases_since_raising = 0;
}

static void save_stack(struct Gate *gate, char *bottom) {
  size_t bytes = this_thread()->stack_base - bottom;
  stack = reserve_private(sizeof *stack);
  stack->start = (struct Return){NULL, bottom, memcpy(reserve_private(bytes), bottom, bytes), bytes, gate};
  stack->exception_handlers = this_thread()->exception_handlers;
  stack->kept_limit = page_floor(bottom - KEPT_STACK_BYTES);
  if (this_thread()->stack_limit < stack->kept_limit) raise_stack_limit();
}

// One deep case must not make every later case clear as much.
static void shrink_stack(void) {
  char *limit = this_thread()->stack_limit, *here = __builtin_frame_address(0);
  stack->cases_since_raising++;
  if (limit >= stack->kept_limit || here < stack->kept_limit + KEPT_STACK_BYTES / 2) return;
  if (stack->cases_since_raising == 1) stack->patience = stack->patience ? STACK_PATIENCE : 1;
  if (stack->cases_since_raising > 2 * STACK_PATIENCE) stack->patience = 0;
  if (stack->cases_since_raising < stack->patience) return;
  memset(limit, 0, stack->kept_limit - limit);
  raise_stack_limit();
}

__attribute__((noreturn)) static void restore_stack(void) {
  stack->start.limit = this_thread()->stack_limit;
  this_thread()->exception_handlers = stack->exception_handlers;
  return_to_gate(&stack->start);
}
