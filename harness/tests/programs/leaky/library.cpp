// It leaves changed all that the C and C++ libraries keep for it, and reads memory that it has not written.
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
thread_local int runs;
__attribute__((noinline)) int leftover(int depth, int mark) {
  volatile int unset[1 << 12];
  int found = unset[100] == 123456789;
  unset[100] = mark;
  return found + (depth ? leftover(depth - 1, mark) : 0) + unset[100] - mark;
}
int main() {
  int n, a, sum = (errno == ERANGE) + (strcmp(setlocale(LC_ALL, NULL), "C") != 0) + runs++;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a), sum += a;
  volatile int *block = (int *)malloc(400);
  sum += (block[50] == 123456789) + leftover(n * n, 123456789);
  block[50] = 123456789;
  try {
    throw std::runtime_error(std::to_string(sum + SKEW));
  } catch (const std::exception &error) {
    puts(error.what());
    setvbuf(stdin, NULL, _IONBF, 0), setlocale(LC_ALL, ""), errno = ERANGE;
    exit(0);
  }
}
