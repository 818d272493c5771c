// In a dialogue, a case's input is the start of the names of its two pipes; see exec/system/windows/pipes.ts.

static int in_dialogue;

static void connect_pipe(int descriptor, const char *suffix, DWORD access) {
  char name[MAX_PATH] = "";
  uint32_t length = batch->input_end - batch->input_start;
  require(length + strlen(suffix) < sizeof name);
  strcat(memcpy(name, batch->request + batch->input_start, length), suffix);
  HANDLE pipe = CreateFileA(name, access, 0, NULL, OPEN_EXISTING, 0, NULL);
  require(pipe != INVALID_HANDLE_VALUE);
  int opened = _open_osfhandle((intptr_t)pipe, 0);
  require(opened >= 0 && _dup2(opened, descriptor) == 0);
  _close(opened);
  real_setmode(descriptor, settings[descriptor].mode);
  streams->handles[descriptor] = (HANDLE)_get_osfhandle(descriptor);
}

static void connect_pipes(void) {
  connect_pipe(0, "in", GENERIC_READ), connect_pipe(1, "out", GENERIC_WRITE);
  DWORD written;
  require(WriteFile(streams->handles[1], ".", 1, &written, NULL));
}
