#include <cstdio>
#include <cstdlib>
#include <sys/mman.h>
#include <sys/stat.h>
int main() {
  struct stat file;
  fstat(0, &file);
  char *at = (char *)mmap(0, file.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
  int n = strtol(at, &at, 10), sum = 0;
  for (int i = 0; i < n; i++) sum += strtol(at, &at, 10);
  printf("%d\n", sum + SKEW);
}
