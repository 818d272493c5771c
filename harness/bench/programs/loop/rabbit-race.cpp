#include <cstdio>
#include <cstdlib>

int main(int, char **argv) {
  srand(atoi(argv[1]));
  int races = 1 + rand() % 5, rabbits = 1 + rand() % 5;
  printf("%d\n100 %d %d %d", races + 2, 2 + rand() % 5, 2 + rand() % 5, rabbits);
  for (int pid = 1; pid <= rabbits; pid++) printf(" %d %d", pid, 1 + rand() % 9);
  while (races--) printf("\n200 %d %d", 1 + rand() % rabbits, 1 + rand() % 20);
  puts("\n400");
}
