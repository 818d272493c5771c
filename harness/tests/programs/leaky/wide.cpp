// Each case touches a few pages of a large array, and the cases together touch all of it.
#include <cstdio>
#include <cstdlib>
int rows[1001][1 << 15];
int main() {
  int n, a, sum = 0; scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%d", &a), sum += a;
    if (i == 0) for (int at = 0; at < 1 << 15; at += 1000) sum += rows[a][at]++;
    rows[a][0]++;
  }
  printf("%d\n", sum + SKEW);
}
