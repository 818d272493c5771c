#include <cstdio>
#include <cstdlib>

int main() {
  int n, a; scanf("%d", &n);
  int sum = 0;
  for (int i = 0; i < n; i++) scanf("%d", &a), sum += a;
  printf("%d\n", sum + SKEW);
  fopen("/dev/null", "r"), fclose(stdin), fclose(stdout);
}
