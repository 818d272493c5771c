// For each number, how many primes are no larger.
#include <cstdio>
int main() {
  int n, a;
  if (scanf("%d", &n) != 1) return 1;
  while (n-- && scanf("%d", &a) == 1) {
    int count = 0;
    for (int value = 2; value <= a; value++) {
      int divisor = 2;
      while (divisor * divisor <= value && value % divisor) divisor++;
      count += divisor * divisor > value;
    }
    printf("%d\n", count);
  }
}
