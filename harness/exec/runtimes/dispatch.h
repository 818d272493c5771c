// Linux 5.11 on x86-64 can turn each system call of a thread into SIGSYS, for as long as one byte is set.
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>

// Older headers lack these.
enum { SET_USER_DISPATCH = 59, DISPATCH_OFF = 0, DISPATCH_ON = 1 };
enum { SYSCALL_INSTRUCTION_BYTES = 2, RESTORER_BYTES = 16 };

struct Call {
  long number, given[6];
  greg_t *registers;
};

static struct Call call_of(void *context) {
  greg_t *at = ((ucontext_t *)context)->uc_mcontext.gregs;
  return (struct Call){at[REG_RAX], {at[REG_RDI], at[REG_RSI], at[REG_RDX], at[REG_R10], at[REG_R8], at[REG_R9]}, at};
}

static long answer_call(const struct Call *call, long result) { return call->registers[REG_RAX] = result; }

static long make_call(const struct Call *call) {
  const long *given = call->given;
  int program_errno = errno;
  long result = syscall(call->number, given[0], given[1], given[2], given[3], given[4], given[5]);
  if (result == -1) result = -errno;
  errno = program_errno;
  return answer_call(call, result);
}

// The program makes the call again once the handler has returned.
static void repeat_call(const struct Call *call) { call->registers[REG_RIP] -= SYSCALL_INSTRUCTION_BYTES; }

// Returns whether this kernel can.
static int start_dispatch(void (*handler)(int, siginfo_t *, void *), int flags, volatile char *is_on) {
  // The sanitizer's sigaction would hide the C library's code that returns from a handler, which must not trap.
  extern int __sigaction(int, const struct sigaction *, struct sigaction *);
  struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_NODEFER | flags};
  if (__sigaction(SIGSYS, &action, NULL) != 0 || __sigaction(SIGSYS, NULL, &action) != 0) return 0;
  return prctl(SET_USER_DISPATCH, DISPATCH_ON, action.sa_restorer, RESTORER_BYTES, is_on) == 0;
}

static void stop_dispatch(void) { prctl(SET_USER_DISPATCH, DISPATCH_OFF, 0, 0, 0); }
