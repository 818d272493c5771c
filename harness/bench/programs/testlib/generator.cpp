#include "testlib.h"

int main(int argc, char **argv) {
  registerGen(argc, argv, 1);
  int n = rnd.next(2, 8), k = rnd.next(1, 12), r = 0, c = 0;
  printf("%d %d\n", n, k);
  while (k > 0) {
    char move = "UDLR"[rnd.next(4)];
    int nr = r + (move == 'D') - (move == 'U'), nc = c + (move == 'R') - (move == 'L');
    if (nr < 0 || nr >= n || nc < 0 || nc >= n) continue;
    r = nr, c = nc, k--;
    putchar(move);
  }
  puts("");
}
