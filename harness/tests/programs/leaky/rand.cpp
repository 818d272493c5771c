#include <cstdio>
#include <cstdlib>

int main() {
  int n, a; scanf("%d", &n);
  int sum = 0, first = rand();
  for (int i = 0; i < n; i++) scanf("%d", &a), sum += a;
  srand(1);
  printf("%d\n", sum + (first != rand()) + SKEW);
}
