// How a server on Windows passes its batches, and starts children for them; see exec/system/windows/server.ts.

enum { LONGEST_PATH = 1 << 15, TICK_MILLIS = 15, UNITS_A_MILLI = 10000, OUT_OF_TIME = -1 };

// Shared by the server and its child, which inherits each handle under the same number.
static struct Shared {
  struct Batch batch;
  HANDLE request, results, control, input, output;
  // An event that is set once a case has a limit on its CPU time. Until then the server need not wake.
  HANDLE timing;
  int64_t ticks_a_second;
  uint32_t result_bytes;
  // Whether the child has laid out a case, and whether it has yet to take its snapshot.
  int has_begun, in_prelude;
  // The number of the running case, while that has a limit on its CPU time.
  volatile LONG timed_case;
  LONG timed_cases, most_millis;
} *shared;

static uint64_t now_micros(void) {
  LARGE_INTEGER now;
  QueryPerformanceCounter(&now);
  int64_t rate = shared->ticks_a_second;
  return now.QuadPart / rate * 1000000 + now.QuadPart % rate * 1000000 / rate;
}

static void write_at(HANDLE file, const void *bytes, DWORD length, DWORD offset) {
  OVERLAPPED place = {.Offset = offset};
  DWORD written;
  require(length == 0 || (WriteFile(file, bytes, length, &written, &place) && written == length));
}

// Windows touches all of the buffer that it is given, so it is asked for no more than there is.
static DWORD read_whole(HANDLE file, char bytes[BUFFER_BYTES]) {
  OVERLAPPED start = {.Offset = 0};
  DWORD length = GetFileSize(file, NULL);
  if (length > BUFFER_BYTES) length = BUFFER_BYTES;
  require(length == 0 || ReadFile(file, bytes, length, &length, &start));
  return length;
}

static void write_whole(HANDLE file, const char *bytes, DWORD length) {
  write_at(file, bytes, length, 0);
  if (length == 0) SetFilePointer(file, 0, NULL, FILE_BEGIN);
  require(SetEndOfFile(file));
}

static void tell_harness(char byte) {
  DWORD written;
  require(WriteFile(shared->control, &byte, 1, &written, NULL));
}

static void await_request(void) {
  char byte;
  DWORD got;
  require(ReadFile(shared->control, &byte, 1, &got, NULL) && got == 1);
  require(read_whole(shared->request, batch->request) > 0);
  shared->result_bytes = 0;
}

static void add_result(const void *record, uint32_t length) {
  write_at(shared->results, record, length, shared->result_bytes);
  shared->result_bytes += length;
}

static SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};

static HANDLE open_file(const wchar_t *name, DWORD creation) {
  DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE file = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, sharing, &inherited, creation, FILE_ATTRIBUTE_TEMPORARY, NULL);
  require(file != INVALID_HANDLE_VALUE);
  return file;
}

static void lay_file(const char *name, const char *bytes, uint32_t length) {
  wchar_t wide[MAX_PATH];
  require(MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, COUNT(wide)) > 0);
  HANDLE file = open_file(wide, OPEN_ALWAYS);
  write_whole(file, bytes, length);
  CloseHandle(file);
}

static void lay_streams(const char *input, uint32_t length) {
  write_whole(shared->input, input, length);
  SetFilePointer(shared->input, 0, NULL, FILE_BEGIN);
  write_whole(shared->output, NULL, 0);
}

static uint32_t read_output(void) { return read_whole(shared->output, batch->record.bytes); }

static int copy_handle(HANDLE handle, HANDLE *copy, BOOL is_inherited) {
  return DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), copy, 0, is_inherited, DUPLICATE_SAME_ACCESS);
}

static HANDLE open_named_in(const wchar_t *variable, wchar_t name[LONGEST_PATH]) {
  require(GetEnvironmentVariableW(variable, name, LONGEST_PATH) > 0);
  return open_file(name, OPEN_EXISTING);
}

static void map_shared(HANDLE mapping) {
  shared = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0);
  require(shared != NULL);
  batch = &shared->batch;
}

// Returns whether this process is a server's child.
static int join_server(void) {
  HANDLE mapping = (HANDLE)(intptr_t)number_in("BANRYE_SHARED");
  if (mapping) map_shared(mapping);
  return mapping != NULL;
}

static void limit_case(long millis) {
  if (shared->timed_cases == 0) SetEvent(shared->timing);
  shared->most_millis = millis;
  if (millis > 0) InterlockedExchange((LONG *)&shared->timed_case, shared->timed_cases = shared->timed_cases % INT32_MAX + 1);
}

// A child calls this before it writes a result, so that the server never ends it in the middle of one.
static void lift_limit(void) { require(InterlockedExchange((LONG *)&shared->timed_case, 0) != OUT_OF_TIME); }

static uint64_t cpu_millis_of(HANDLE thread) {
  FILETIME created, ended, kernel, user;
  if (!GetThreadTimes(thread, &created, &ended, &kernel, &user)) return 0;
  uint64_t high = (uint64_t)kernel.dwHighDateTime + user.dwHighDateTime;
  return ((high << 32) + kernel.dwLowDateTime + user.dwLowDateTime) / UNITS_A_MILLI;
}

static void await_child(PROCESS_INFORMATION child) {
  LONG watched = 0;
  uint64_t since = 0;
  WaitForMultipleObjects(2, (HANDLE[]){child.hProcess, shared->timing}, FALSE, INFINITE);
  while (WaitForSingleObject(child.hProcess, TICK_MILLIS) == WAIT_TIMEOUT) {
    LONG running = shared->timed_case;
    if (running <= 0) continue;
    uint64_t millis = cpu_millis_of(child.hThread);
    if (running != watched) watched = running, since = millis;
    if (millis - since < (uint64_t)shared->most_millis) continue;
    if (InterlockedCompareExchange((LONG *)&shared->timed_case, OUT_OF_TIME, running) == running) TerminateProcess(child.hProcess, 1);
  }
  CloseHandle(child.hProcess), CloseHandle(child.hThread);
}

static void run_child(const wchar_t *executable, HANDLE errors) {
  STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdError = errors};
  require(copy_handle(shared->input, &startup.hStdInput, TRUE) && copy_handle(shared->output, &startup.hStdOutput, TRUE));
  shared->has_begun = shared->timed_case = 0;
  PROCESS_INFORMATION child;
  require(CreateProcessW(executable, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child));
  CloseHandle(startup.hStdInput), CloseHandle(startup.hStdOutput);
  await_child(child);
}

// Never returns. It ends once a child cannot get as far as a case, as when the harness has gone.
static void run_server(void) {
  HANDLE mapping = CreateFileMappingW(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE, 0, sizeof *shared, NULL), errors;
  map_shared(mapping);
  char number[16];
  require(SetEnvironmentVariableA("BANRYE_SHARED", _itoa((int)(intptr_t)mapping, number, 10)));
  take_ok_statuses();
  shared->timing = CreateEventW(&inherited, TRUE, FALSE, NULL);
  LARGE_INTEGER rate;
  QueryPerformanceFrequency(&rate);
  shared->ticks_a_second = rate.QuadPart;

  wchar_t *name = reserve_private(LONGEST_PATH * sizeof *name);
  shared->request = open_named_in(L"BANRYE_REQUEST", name);
  shared->results = open_named_in(L"BANRYE_RESULTS", name);
  shared->control = open_named_in(L"BANRYE_CONTROL", name);
  require(copy_handle(GetStdHandle(STD_INPUT_HANDLE), &shared->input, TRUE));
  require(copy_handle(GetStdHandle(STD_OUTPUT_HANDLE), &shared->output, TRUE));
  require(copy_handle(GetStdHandle(STD_ERROR_HANDLE), &errors, TRUE));
  require(GetModuleFileNameW(NULL, name, LONGEST_PATH) > 0);
  for (;;) {
    run_child(name, errors);
    require(shared->has_begun);
    if (shared->in_prelude) shared->in_prelude = 0, tell_harness('>');
    if (batch->running && !batch->handed_back) end_case(1);
  }
}
