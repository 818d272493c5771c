#include <cstdio>

int main() {
  int queries;
  scanf("%d", &queries);
  while (queries--) {
    int left, right, total = 0;
    scanf("%d %d", &left, &right);
    for (int x = left; x <= right; x++) {
      int rest = x;
      for (int d = 2; d * d <= rest; d++)
        while (rest % d == 0) rest /= d, total++;
      if (rest > 1) total++;
    }
    printf("%d\n", total);
  }
}
