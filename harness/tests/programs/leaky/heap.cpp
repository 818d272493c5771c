#include <cstdio>
#include <cstdlib>
#include <map>
std::map<int, int> counts;
int main() {
  int n, a; scanf("%d", &n);
  int *kept = (int *)calloc(100000 * (n % 9) + 1, sizeof(int)), sum = 0;
  for (int i = 0; i < n; i++) scanf("%d", &a), counts[a]++;
  for (auto [value, count] : counts) sum += value * count;
  printf("%d\n", sum + kept[0]++ + SKEW);
}
