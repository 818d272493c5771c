#include <cstdio>
#include <vector>

int main() {
  int n;
  scanf("%d", &n);
  std::vector<int> a(n);
  for (int &value : a) scanf("%d", &value);
  long long pairs = 0;
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++) pairs += a[i] > a[j];
  printf("%lld\n", pairs);
}
