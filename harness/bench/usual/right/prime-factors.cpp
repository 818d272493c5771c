#include <cstdio>

const int LIMIT = 500000;
int prime[LIMIT + 1], factors[LIMIT + 1], upTo[LIMIT + 1];

int main() {
  for (int p = 2; p * p <= LIMIT; p++)
    if (!prime[p])
      for (int x = p * p; x <= LIMIT; x += p) prime[x] = p;
  for (int x = 2; x <= LIMIT; x++) {
    factors[x] = prime[x] ? factors[x / prime[x]] + 1 : 1;
    upTo[x] = upTo[x - 1] + factors[x];
  }
  int queries;
  scanf("%d", &queries);
  while (queries--) {
    int left, right;
    scanf("%d %d", &left, &right);
    int total = upTo[right] - upTo[left - 1];
    printf("%d\n", total);
  }
}
