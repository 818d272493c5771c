#include <cstdio>
#include <cstdlib>
#include <unistd.h>
char text[1 << 20];
int main() {
  char *at = text;
  for (long got; (got = read(0, at, 4096)) > 0;) at += got;
  at = text;
  int n = strtol(at, &at, 10), sum = 0;
  for (int i = 0; i < n; i++) sum += strtol(at, &at, 10);
  write(1, text, sprintf(text, "%d\n", sum + SKEW));
}
