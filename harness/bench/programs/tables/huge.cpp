// A case touches a few pages of 200 MB, and other pages than the case before.
#include <cstdio>
int memo[1001][50000];
int primesUpTo(int a) {
  if (memo[a][a] || a < 2) return memo[a][a];
  for (int value = 2; value <= a; value++) {
    int divisor = 2;
    while (divisor * divisor <= value && value % divisor) divisor++;
    memo[a][a] += divisor * divisor > value;
  }
  return memo[a][a];
}
int main() {
  int n, a;
  if (scanf("%d", &n) != 1) return 1;
  while (n-- && scanf("%d", &a) == 1) printf("%d\n", primesUpTo(a));
}
