// The files under /dev, and files that are read into memory.

enum { PAGE_BYTES = 4096, MOST_READ_AT_ONCE = 1 << 30 };

FILE *__real_fopen(const char *name, const char *mode);
FILE *__real_freopen(const char *name, const char *mode, FILE *stream);
int __real_open(const char *name, int flags, ...);

// The descriptor of a standard stream, or -1.
static int descriptor_named(const char *name) {
  static const char *const NAMES[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
  for (int at = 0; name && at < 3; at++) {
    if (strcmp(name, NAMES[at]) == 0) return at;
  }
  return -1;
}

static const char *windows_name(const char *name) { return name && strcmp(name, "/dev/null") == 0 ? "NUL" : name; }

FILE *__wrap_fopen(const char *name, const char *mode) {
  int standard = descriptor_named(name);
  return standard < 0 ? __real_fopen(windows_name(name), mode) : _fdopen(_dup(standard), mode);
}

// File streams of C++ call this.
FILE *__wrap_fopen64(const char *name, const char *mode) { return __wrap_fopen(name, mode); }

FILE *__wrap_freopen(const char *name, const char *mode, FILE *stream) {
  int standard = descriptor_named(name);
  // With no name, glibc only changes the mode.
  if (!name || (standard >= 0 && standard == _fileno(stream))) return stream;
  stream = __real_freopen(standard < 0 ? windows_name(name) : "NUL", mode, stream);
  if (stream && standard >= 0) _dup2(standard, _fileno(stream));
  return stream;
}

int __wrap_open(const char *name, int flags, int permissions) {
  int standard = descriptor_named(name);
  return standard < 0 ? __real_open(windows_name(name), flags, permissions) : _dup(standard);
}

// A function's driver copies a descriptor with command 0; see drivers/driver.h.
int __wrap_fcntl(int file, int command) { return command == 0 ? _dup(file) : -1; }

// Programs ask for more than the file has, and take the zero after its last byte for the end.
void *mmap(void *place, size_t bytes, int protection, int flags, int file, long long offset) {
  (void)place, (void)protection;
  int is_new = flags & MAP_ANONYMOUS;
  long long length = is_new ? (long long)bytes : _filelengthi64(file) - offset;
  if (length < 0) return MAP_FAILED;
  char *block = (char *)calloc((size_t)length + 2 * PAGE_BYTES, 1);
  if (!block) return MAP_FAILED;
  char *start = block + (-(uintptr_t)block & (PAGE_BYTES - 1));
  if (is_new) return start;
  long long position = _lseeki64(file, 0, SEEK_CUR);
  _lseeki64(file, offset, SEEK_SET);
  int count = _read(file, start, length < MOST_READ_AT_ONCE ? (unsigned)length : (unsigned)MOST_READ_AT_ONCE);
  _lseeki64(file, position, SEEK_SET);
  return count < 0 ? MAP_FAILED : start;
}
