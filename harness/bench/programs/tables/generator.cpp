#include <cstdio>
#include <cstdlib>
int main(int, char **argv) {
  srand(atoi(argv[1]));
  int n = 1 + rand() % 5;
  printf("%d\n", n);
  for (int i = 0; i < n; i++) printf("%d%c", 1 + rand() % 1000, i + 1 < n ? ' ' : '\n');
}
