// A slot that holds one of the stubs below sends its call through `pass_gate`, and then on with the same arguments.
// The gate saves every register on the stack, so a copy of the stack from there up is all that a case starts from.

#define STUB_COUNT 1024
#define QUOTED(text) #text
#define TEXT_OF(macro) QUOTED(macro)

enum { STUB_BYTES = 5 };

// What the gate has pushed. `next` lies just past the stub at first, and the gate goes on to wherever it points.
struct Gate {
  void *registers[sizeof(void *) == 8 ? 12 : 8];
  char *next;
};

extern char stubs[] __asm__("banrye_stubs");
// `bottom` is the lowest byte of the stack that is in use.
void pass_gate(struct Gate *gate, char *bottom) __asm__("banrye_pass_gate");

// Leaves `gate` once more: clears the stack from `limit` to `bottom`, and lays `bytes` of `copy` above that.
struct Return {
  char *limit, *bottom, *copy;
  size_t bytes;
  struct Gate *gate;
};
__attribute__((noreturn)) void return_to_gate(const struct Return *) __asm__("banrye_return_to_gate");

#define STUBS ".text\nbanrye_stubs:\n.rept " TEXT_OF(STUB_COUNT) "\ncall banrye_gate\n.endr\n"

#if defined(__x86_64__)
__asm__(STUBS
        "banrye_gate:\n"
        ".irp name, rbp, rbx, rsi, rdi, r12, r13, r14, r15, rcx, rdx, r8, r9\n push %\\name\n .endr\n"
        "  mov %rsp, %rbp\n sub $512, %rsp\n and $-16, %rsp\n fxsave (%rsp)\n"
        "  mov %rbp, %rcx\n mov %rsp, %rdx\n sub $32, %rsp\n call banrye_pass_gate\n add $32, %rsp\n"
        "banrye_leave_gate:\n"
        "  fxrstor (%rsp)\n mov %rbp, %rsp\n"
        ".irp name, r9, r8, rdx, rcx, r15, r14, r13, r12, rdi, rsi, rbx, rbp\n pop %\\name\n .endr\n"
        "  ret\n"
        "banrye_return_to_gate:\n"
        "  mov %rcx, %rdx\n mov (%rdx), %rdi\n mov 8(%rdx), %rsp\n mov 16(%rdx), %rsi\n mov 32(%rdx), %rbp\n"
        "  mov %rsp, %rcx\n sub %rdi, %rcx\n xor %eax, %eax\n rep stosb\n"
        "  mov 24(%rdx), %rcx\n rep movsb\n jmp banrye_leave_gate\n");
#elif defined(__i386__)
__asm__(STUBS
        "banrye_gate:\n"
        "  pushal\n mov %esp, %ebp\n sub $512, %esp\n and $-16, %esp\n fxsave (%esp)\n"
        "  mov %esp, %eax\n sub $8, %esp\n push %eax\n push %ebp\n call banrye_pass_gate\n add $16, %esp\n"
        "banrye_leave_gate:\n"
        "  fxrstor (%esp)\n mov %ebp, %esp\n popal\n ret\n"
        "banrye_return_to_gate:\n"
        "  mov 4(%esp), %edx\n mov (%edx), %edi\n mov 4(%edx), %esp\n mov 8(%edx), %esi\n mov 16(%edx), %ebp\n"
        "  mov %esp, %ecx\n sub %edi, %ecx\n xor %eax, %eax\n rep stosb\n"
        "  mov 12(%edx), %ecx\n rep movsb\n jmp banrye_leave_gate\n");
#else
#error "The gate is written for x86 only."
#endif
