// The standard streams stay the C library's own, so that text mode and buffering are as in a fresh process.
// For streams in memory, that library's calls of ReadFile and WriteFile come here. A program that gets at its input in
// some other way finds it empty, fails, and so steps down to real files.

enum { STREAMS = 3, KEPT_DESCRIPTOR = 100, STDIO_BYTES = 4096, MOST_STDIO_BYTES = 1 << 20, PART_BYTES = 1 << 16 };

// The driver of a function defines this too, and clears it only while it prints the answer; see drivers/driver.h.
int BANRYE_MUTED __attribute__((common));

// What the program has asked of each stream. It is put back with the program's other variables, and then applied anew.
static struct Setting {
  int mode, buffering;
  size_t buffer_bytes;
} settings[STREAMS] = {{_O_TEXT, _IOFBF, STDIO_BYTES}, {_O_TEXT, _IOFBF, STDIO_BYTES}, {_O_TEXT, _IONBF, 2}};

// Outside the memory that is put back, and never protected: the kernel cannot write to a protected page.
static struct Streams {
  HANDLE handles[STREAMS];
  int used_files;
  char buffers[STREAMS][MOST_STDIO_BYTES], part[PART_BYTES];
} *streams;

static int (*real_setvbuf)(FILE *, char *, int, size_t);
static int (*real_setmode)(int, int);
static int (*real_read)(int, void *, unsigned);
static size_t (*real_fread)(void *, size_t, size_t, FILE *);
static BOOL(WINAPI *real_read_file)(HANDLE, void *, DWORD, DWORD *, OVERLAPPED *);
static BOOL(WINAPI *real_write_file)(HANDLE, const void *, DWORD, DWORD *, OVERLAPPED *);
static BOOL(WINAPI *real_close_handle)(HANDLE);

static FILE *stream_of(int descriptor) { return descriptor == 0 ? stdin : descriptor == 1 ? stdout : stderr; }

static BOOL WINAPI our_read_file(HANDLE file, void *bytes, DWORD length, DWORD *got, OVERLAPPED *place) {
  if (file != streams->handles[0] || !batch->in_memory) return real_read_file(file, bytes, length, got, place);
  *got = length < batch->input_end - batch->unread ? length : batch->input_end - batch->unread;
  memcpy(bytes, batch->request + batch->unread, *got);
  batch->unread += *got;
  return TRUE;
}

static BOOL WINAPI our_write_file(HANDLE file, const void *bytes, DWORD length, DWORD *written, OVERLAPPED *place) {
  int is_output = file == streams->handles[1];
  if (file == streams->handles[2] || (is_output && BANRYE_MUTED)) return *written = length, TRUE;
  if (!is_output || !batch->in_memory) return real_write_file(file, bytes, length, written, place);
  require(length < BUFFER_BYTES - batch->record.length);
  memcpy(batch->record.bytes + batch->record.length, bytes, length);
  batch->record.length += *written = length;
  return TRUE;
}

// The next file that is opened may get the same handle.
static BOOL WINAPI our_close_handle(HANDLE handle) {
  for (int descriptor = 0; descriptor < STREAMS; descriptor++) {
    if (streams->handles[descriptor] == handle) streams->handles[descriptor] = NULL;
  }
  return real_close_handle(handle);
}

static void hook_library_import(struct Import import) {
  static const struct Hook HOOKS[] = {
    {"ReadFile", our_read_file, &real_read_file},
    {"WriteFile", our_write_file, &real_write_file},
    {"CloseHandle", our_close_handle, &real_close_handle},
  };
  void *ours = hook_for(import, HOOKS, COUNT(HOOKS));
  if (ours && unlock_slot(import.slot)) *import.slot = ours;
}

static int our_setvbuf(FILE *stream, char *buffer, int buffering, size_t bytes) {
  (void)buffer;
  for (int descriptor = 0; descriptor < STREAMS; descriptor++) {
    if (stream != stream_of(descriptor)) continue;
    if (bytes > MOST_STDIO_BYTES) bytes = MOST_STDIO_BYTES;
    int failed = real_setvbuf(stream, streams->buffers[descriptor], buffering, bytes);
    if (!failed) settings[descriptor].buffering = buffering, settings[descriptor].buffer_bytes = bytes;
    return failed;
  }
  return real_setvbuf(stream, NULL, buffering, bytes);
}

static void our_setbuf(FILE *stream, char *buffer) { our_setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ); }

static int our_setmode(int descriptor, int mode) {
  int before = real_setmode(descriptor, mode);
  if (before >= 0 && descriptor < STREAMS) settings[descriptor].mode = mode;
  return before;
}

// Whether a read would have the kernel write to the program's memory.
static int needs_parts(int descriptor) { return !is_last_case() && !(descriptor == 0 && batch->in_memory && streams->handles[0]); }

static int our_read(int descriptor, char *bytes, unsigned length) {
  if (!needs_parts(descriptor)) return real_read(descriptor, bytes, length);
  for (unsigned total = 0;;) {
    int got = real_read(descriptor, streams->part, length - total < PART_BYTES ? length - total : PART_BYTES);
    if (got <= 0) return total ? (int)total : got;
    memcpy(bytes + total, streams->part, got);
    if ((total += got) == length || got < PART_BYTES / 2) return total;
  }
}

static size_t our_fread(char *bytes, size_t size, size_t count, FILE *stream) {
  if (size == 0 || !needs_parts(_fileno(stream))) return real_fread(bytes, size, count, stream);
  for (size_t total = 0, length = size * count;;) {
    size_t got = real_fread(streams->part, 1, length - total < PART_BYTES ? length - total : PART_BYTES, stream);
    memcpy(bytes + total, streams->part, got);
    if ((total += got) == length || got < PART_BYTES) return total / size;
  }
}

// Closes what the case opened, and opens what it closed or redirected.
static void reopen_streams(void) {
  _fcloseall();
  for (int descriptor = 0; descriptor < STREAMS; descriptor++) fclose(stream_of(descriptor));
  for (int descriptor = STREAMS; descriptor < KEPT_DESCRIPTOR && _close(descriptor) == 0; descriptor++) {}
  for (int descriptor = 0; descriptor < STREAMS; descriptor++) {
    FILE *stream = freopen("NUL", descriptor == 0 ? "r" : "w", stream_of(descriptor));
    require(stream && _fileno(stream) == descriptor && _dup2(KEPT_DESCRIPTOR + descriptor, descriptor) == 0);
    streams->handles[descriptor] = (HANDLE)_get_osfhandle(descriptor);
  }
  streams->used_files = 0;
}

// Call this once the program's variables are put back, and its output is flushed.
static void reset_streams(void) {
  if (streams->used_files) reopen_streams();
  rewind(stdin);
  for (int descriptor = 0; descriptor < STREAMS; descriptor++) {
    struct Setting setting = settings[descriptor];
    real_setvbuf(stream_of(descriptor), streams->buffers[descriptor], setting.buffering, setting.buffer_bytes);
    real_setmode(descriptor, setting.mode);
    clearerr(stream_of(descriptor));
  }
}

// Whether this C library's streams come through the functions above, and keep nothing when they are reset.
static int streams_are_hooked(void) {
  struct Batch *running = batch;
  batch = reserve_private(sizeof *batch);
  memcpy(batch->request, "abc", 3);
  batch->in_memory = 1, batch->input_end = 2;
  int is_hooked = real_close_handle && real_read_file && real_write_file && fgetc(stdin) == 'a';
  reset_streams();
  batch->input_end = 3;
  is_hooked = is_hooked && fgetc(stdin) == 'c';
  int was_muted = BANRYE_MUTED;
  BANRYE_MUTED = 0;
  if (is_hooked) fputc('a', stdout), _flushall();
  BANRYE_MUTED = was_muted;
  is_hooked = is_hooked && batch->record.length == 1;
  reset_streams();
  VirtualFree(batch, 0, MEM_RELEASE);
  batch = running;
  return is_hooked;
}

static void prepare_streams(void) {
  real_setvbuf = c_function("setvbuf"), real_setmode = c_function("_setmode");
  streams = reserve_private(sizeof *streams);
  for (int descriptor = 0; descriptor < STREAMS; descriptor++) {
    require(_dup2(descriptor, KEPT_DESCRIPTOR + descriptor) == 0);
    streams->handles[descriptor] = (HANDLE)_get_osfhandle(descriptor);
    settings[descriptor].mode = _setmode(descriptor, _O_TEXT);
  }
  visit_imports(c_library, hook_library_import);
  reset_streams();
  batch->in_memory = is_set("BANRYE_STREAMS", "memory") && streams_are_hooked();
}
