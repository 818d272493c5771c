#include <algorithm>
#include <cstdio>

const int MAX = 200005, BITS = 30;
int child[MAX * BITS][2], nodes;

void insert(int x) {
  int at = 0;
  for (int bit = BITS - 1; bit >= 0; bit--) {
    int side = x >> bit & 1;
    if (!child[at][side]) child[at][side] = ++nodes;
    at = child[at][side];
  }
}

int farthest(int x) {
  int at = 0, result = 0;
  for (int bit = BITS - 1; bit >= 0; bit--) {
    int side = x >> bit & 1;
    if (child[at][!side]) result |= 1 << bit, side = !side;
    at = child[at][side];
  }
  return result;
}

int main() {
  int tests;
  scanf("%d", &tests);
  while (tests--) {
    int n, prefix = 0, best = 0;
    scanf("%d", &n);
    insert(0);
    for (int i = 0; i < n; i++) {
      int a;
      scanf("%d", &a);
      prefix ^= a;
      insert(prefix);
      best = std::max(best, farthest(prefix));
    }
    printf("%d\n", best);
    for (int at = 0; at <= nodes; at++) child[at][0] = child[at][1] = 0;
    nodes = 0;
  }
}
