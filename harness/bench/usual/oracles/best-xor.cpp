#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int tests;
  scanf("%d", &tests);
  while (tests--) {
    int n, best = 0;
    scanf("%d", &n);
    std::vector<int> a(n);
    for (int &each : a) scanf("%d", &each);
    for (int from = 0; from < n; from++) {
      int total = 0;
      for (int to = from; to < n; to++) {
        total ^= a[to];
        best = std::max(best, total);
      }
    }
    printf("%d\n", best);
  }
}
