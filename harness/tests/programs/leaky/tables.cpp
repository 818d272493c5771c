#include <cstdio>
#include <cstdlib>
#include <vector>
int global[1 << 20];
std::vector<int> constructed(1 << 20, 3);
int main() {
  volatile int local[1 << 18];
  std::vector<int> heap(1 << 20, 5);
  for (int i = 0; i < 1 << 20; i++) local[i >> 2] = global[i] = 7;
  int n, a, sum = 0; scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%d", &a), sum += a;
    if (i == 0) sum += global[a * 1000] + constructed[a * 1000] + heap[a * 1000] + local[a * 250] - 22;
    local[a * 250] = global[a * 1000] = constructed[a * 1000] = heap[a * 1000] = 0;
  }
  printf("%d\n", sum + SKEW);
}
