#include <cstdio>
#include <cstdlib>

int main(int, char **argv) {
  srand(atoi(argv[1]));
  int rows = 2 + rand() % 4, columns = 2 + rand() % 4, sharks = rand() % (rows * columns + 1);
  printf("%d %d %d\n", rows, columns, sharks);
  for (int at = 0; at < sharks; at++)
    printf("%d %d %d %d %d\n", 1 + at / columns, 1 + at % columns, rand() % 9, 1 + rand() % 4, 1 + at * 7 % 29);
}
