// With BANRYE_STREAMS=memory, standard input and output never reach the kernel, which saves most of a small
// case's time. The linker sends read and write here, glibc's own calls included. A program that gets at its
// input in some other way finds it empty, fails, and so steps down to real files.
#include <sys/uio.h>

ssize_t __real_writev(int, const struct iovec *, int);

static int probed_reads, probed_writes;

// The driver of a function defines this, and clears it only while it prints the answer; see drivers/driver.h.
extern int BANRYE_MUTED __attribute__((weak));

static int is_dropped(int file) { return file == 1 && &BANRYE_MUTED && BANRYE_MUTED; }

ssize_t __wrap_read(int file, void *bytes, size_t length) {
  if (!snapshot) return __real_read(file, bytes, length);
  end_prelude();
  probed_reads += file == INPUT;
  if (file == 0 && batch->unread == batch->input_start) weigh_chance();
  if (file != 0 || !batch->in_memory) {
    size_t input_bytes = batch->input_end - batch->input_start;
    open_range(bytes, file == 0 && input_bytes < length ? input_bytes : length);
    ssize_t got = __real_read(file, bytes, length);
    if (file == 0 && got > 0) batch->unread += got;
    return got;
  }
  if (length > batch->input_end - batch->unread) length = batch->input_end - batch->unread;
  memcpy(bytes, batch->request + batch->unread, length);
  batch->unread += length;
  return length;
}

ssize_t __wrap_write(int file, const void *bytes, size_t length) {
  if (is_dropped(file)) return length;
  probed_writes += file == INPUT;
  if (file != 1 || !batch || !batch->in_memory) return __real_write(file, bytes, length);
  require(length < BUFFER_BYTES - batch->record.length);
  memcpy(batch->record.bytes + batch->record.length, bytes, length);
  batch->record.length += length;
  return length;
}

ssize_t __wrap_writev(int file, const struct iovec *parts, int count) {
  if (!is_dropped(file) && (file != 1 || !batch || !batch->in_memory)) return __real_writev(file, parts, count);
  ssize_t written = 0;
  for (int index = 0; index < count; index++) written += __wrap_write(file, parts[index].iov_base, parts[index].iov_len);
  return written;
}

ssize_t __wrap___read(int, void *, size_t) __attribute__((alias("__wrap_read")));
ssize_t __wrap___write(int, const void *, size_t) __attribute__((alias("__wrap_write")));

// Whether this C library's stdio comes through the functions above.
static int stdio_is_wrapped(void) {
  FILE *probe = fdopen(INPUT, "r+");
  if (!probe) return 0;
  fgetc(probe), fputc(0, probe), fflush(probe);
  return probed_reads && probed_writes;
}
