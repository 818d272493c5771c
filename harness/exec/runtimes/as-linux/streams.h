// The standard streams.

int __real_fflush(FILE *stream);
int __real_setvbuf(FILE *stream, char *buffer, int mode, size_t bytes);

// In text mode, ftell takes each line's end for two bytes.
__attribute__((constructor(101))) static void read_bytes_as_they_are(void) { _setmode(0, _O_BINARY); }

// msvcrt would drop what has been read ahead.
int __wrap_fflush(FILE *stream) { return stream == stdin ? 0 : __real_fflush(stream); }

// Windows has no buffering by lines, and would hold back a dialogue's lines. It also refuses a size of 0.
int __wrap_setvbuf(FILE *stream, char *buffer, int mode, size_t bytes) {
  if (mode == _IOLBF && stream != stdin) return __real_setvbuf(stream, NULL, _IONBF, 0);
  return bytes < 2 ? __real_setvbuf(stream, NULL, mode, BUFSIZ) : __real_setvbuf(stream, buffer, mode, bytes);
}

void banrye_setlinebuf(void *stream) { __wrap_setvbuf((FILE *)stream, NULL, _IOLBF, 0); }

// MinGW's scanf and printf, and cin and cout, go byte by byte. Windows takes a lock for each, and a judge does not.
#ifdef _UCRT
int __wrap_getc(FILE *stream) { return _getc_nolock(stream); }
int __wrap_putc(int byte, FILE *stream) { return _putc_nolock(byte, stream); }
#else
int __wrap_getc(FILE *stream) { return --stream->_cnt >= 0 ? (unsigned char)*stream->_ptr++ : _filbuf(stream); }
int __wrap_putc(int byte, FILE *stream) {
  return --stream->_cnt >= 0 ? (unsigned char)(*stream->_ptr++ = (char)byte) : _flsbuf(byte, stream);
}
#endif

int __wrap_fputc(int byte, FILE *stream) { return __wrap_putc(byte, stream); }
int __wrap_getchar(void) { return __wrap_getc(stdin); }
int __wrap_putchar(int byte) { return __wrap_putc(byte, stdout); }
int banrye_getchar_unlocked(void) { return __wrap_getc(stdin); }
int banrye_putchar_unlocked(int byte) { return __wrap_putc(byte, stdout); }

// C calls this with no declaration, and takes the length for an int.
int __wrap_getline(char **line, size_t *room, FILE *stream) {
  size_t length = 0;
  if (!*line) *room = 0;
  for (int byte = 0; byte != '\n' && (byte = __wrap_getc(stream)) != EOF;) {
    if (length + 2 > *room && !(*line = (char *)realloc(*line, *room = 2 * length + 120))) return -1;
    (*line)[length++] = (char)byte;
    (*line)[length] = 0;
  }
  return length > 0 ? (int)length : -1;
}
