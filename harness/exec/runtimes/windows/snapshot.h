// Many cases in one process. The program's prelude is what it does before its first call that may differ from case to
// case, such as a read. The snapshot is taken in that call, and a case's time does not include the prelude.

// A quicker case cannot have taken many megabytes, so its memory is not asked for.
enum { QUICK_MICROS = 500 };
// Cases leave handles behind, and a prelude may draw a seed from the processor. So a process makes way for a new one
// once its cases have taken this long, and this many times as long as its prelude.
enum { RENEWAL_MICROS = 2000000, RENEWAL = 100 };

// A schema of edits defines this too, and calls it with the CPU time that a case may take; see edits/languages/cpp.ts.
void (*BANRYE_LIMIT_CASE)(long millis) __attribute__((common));

// Outside the memory that is put back.
static struct Process {
  int is_last_case;
  LONG is_finishing;
} *process;

static BOOL(WINAPI *get_memory_info)(HANDLE, PROCESS_MEMORY_COUNTERS *, DWORD);

static int is_last_case(void) { return process->is_last_case; }

static void leave_prelude(void) {
  if (!shared->in_prelude) return;
  direct_calls(shared->in_prelude = 0);
  library->prelude_micros = now_micros() - batch->case_began;
  tell_harness('>');
}

static void make_last_case(void) {
  process->is_last_case = 1;
  leave_prelude(), stop_tracking();
}

static int is_over_memory(void) {
  PROCESS_MEMORY_COUNTERS counters;
  require(get_memory_info(GetCurrentProcess(), &counters, sizeof counters));
  size_t own = tracker ? tracker->copied_pages * PAGE_BYTES + stack->start.bytes : 0;
  return counters.PeakWorkingSetSize > own && (counters.PeakWorkingSetSize - own) >> 20 > batch->memory_mb;
}

static int needs_renewal(void) {
  return batch->micros_in_cases > RENEWAL_MICROS && batch->micros_in_cases > RENEWAL * library->prelude_micros;
}

static void finish_case(int fault) {
  if (InterlockedExchange(&process->is_finishing, 1)) Sleep(INFINITE);
  // Windows has the C library flush its streams however the process exits.
  _flushall();
  lift_limit();
  int is_first = !tracker || tracker->case_number == 0;
  int is_over = (is_first || now_micros() - batch->case_began > QUICK_MICROS) && is_over_memory();
  // A peak never falls, and counts the pages of earlier cases, so only a process's first case can be blamed.
  if (is_over && !is_first && !in_dialogue) batch->handed_back = 1, end_process();
  if (in_dialogue && !is_last_case()) reopen_streams();
  end_case(is_over ? 1 : fault);
  if (is_over || is_last_case() || tracker->gave_up || needs_renewal()) end_process();
  if (restore_pages() > MOST_IDLE_PAGES || tracker->gave_up) end_process();
  shrink_stack();
  reset_streams();
  begin_case();
  if (in_dialogue) connect_pipes();
  reset_library();
  process->is_finishing = 0;
  restore_stack();
}

static void track_variables(char *program) {
  const IMAGE_NT_HEADERS *headers = headers_of(program);
  const IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(headers);
  for (int left = headers->FileHeader.NumberOfSections; left > 0; left--, section++) {
    if (!(section->Characteristics & IMAGE_SCN_MEM_WRITE)) continue;
    require(!(section->Characteristics & IMAGE_SCN_MEM_EXECUTE));
    track(program + section->VirtualAddress, program + section->VirtualAddress + section->Misc.VirtualSize);
  }
}

static void take_snapshot(struct Gate *gate, char *bottom) {
  char *program = (char *)GetModuleHandleW(NULL);
  save_library(program);
  save_stack(gate, bottom);
  prepare_tracking();
  track_variables(program);
  track_arena();
  require(AddVectoredExceptionHandler(1, on_exception) != NULL);
  protect_regions();
  batch->micros_in_cases = 0;
  batch->case_began = now_micros();
}

void pass_gate(struct Gate *gate, char *bottom) {
  const struct Call *call = &calls[(gate->next - stubs) / STUB_BYTES - 1];
  if (call->is_lasting) {
    make_last_case();
  } else if (shared->in_prelude) {
    // Each case then makes this call anew, and so comes through its stub.
    gate->next -= STUB_BYTES;
    leave_prelude();
    take_snapshot(gate, bottom);
    return;
  }
  streams->used_files |= call->uses_files;
  gate->next = call->function;
}

static void begin_prelude(void) {
  page_bytes = PAGE_BYTES;
  process = reserve_private(sizeof *process);
  library = reserve_private(sizeof *library);
  BANRYE_LIMIT_CASE = limit_case;
  // Older toolchains have no library to import it from.
  get_memory_info = (void *)GetProcAddress(GetModuleHandleW(L"kernel32"), "K32GetProcessMemoryInfo");
  visit_imports((char *)GetModuleHandleW(NULL), list_call);
  require(get_memory_info && c_library && real_virtual_alloc);
  prepare_streams();
  real_srand = c_function("srand");

  case_arguments = __argv;
  begin_case();
  shared->has_begun = 1;
  in_dialogue = getenv("BANRYE_PIPES") != NULL;
  if (in_dialogue) connect_pipes();
  reserve_arena(2 * (uint64_t)batch->memory_mb + 1024);
  // Arguments differ from case to case, and nothing shows when a program looks at one.
  int waits = is_set("BANRYE_PRELUDE", "once") && batch->arguments == 0;
  tell_harness('<');
  direct_calls(shared->in_prelude = 1);
  // Any call that may differ from case to case ends the prelude.
  if (!waits) GetTickCount();
}
