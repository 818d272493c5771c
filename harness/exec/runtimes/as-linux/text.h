// How texts are compared, and how numbers are read from them and written.

// Windows gives only -1, 0 or 1, so `strcmp(a, b) == 1` would pass here. Past this many bytes its speed matters more.
enum { MOST_SUBTRACTED = 32 };

int __real_strcmp(const char *left, const char *right);
int __real_memcmp(const void *left, const void *right, size_t bytes);
char *__real_setlocale(int category, const char *name);

int __wrap_strcmp(const char *left, const char *right) {
  for (const char *end = left + MOST_SUBTRACTED; left < end; left++, right++) {
    if (*left != *right || !*left) return (unsigned char)*left - (unsigned char)*right;
  }
  return __real_strcmp(left, right);
}

// The `compare` of a C++ string calls this.
int __wrap_memcmp(const void *left, const void *right, size_t bytes) {
  for (size_t at = 0; at < bytes && at < MOST_SUBTRACTED; at++) {
    int difference = ((const unsigned char *)left)[at] - ((const unsigned char *)right)[at];
    if (difference) return difference;
  }
  return bytes > MOST_SUBTRACTED ? __real_memcmp(left, right, bytes) : 0;
}

// MinGW's scanf calls this for %d. A judge keeps the low 32 bits, and so reads any unsigned number right.
long __wrap_strtol(const char *text, char **end, int base) {
  long long number = strtoll(text, end, base);
  // std::stoi throws for this.
  if (number != (long)number) errno = ERANGE;
  return (long)number;
}

// A judge has no user's locale, nor one that is called "Russian". Here they would make a comma of the decimal point.
char *__wrap_setlocale(int category, const char *name) {
  return __real_setlocale(category, name && !strstr(name, "UTF-8") ? "C" : name);
}
