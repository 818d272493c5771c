#include <cstdio>
#include <cstdlib>
int n, a, sum;
void answer() { printf("%d\n", sum + SKEW); }
void down(int left) {
  if (left == 0) exit(0);
  scanf("%d", &a), sum += a, down(left - 1);
}
int main() {
  atexit(answer);
  scanf("%d", &n);
  down(n);
}
