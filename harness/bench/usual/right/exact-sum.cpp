#include <cstdio>
#include <map>

int main() {
  int n;
  long long target;
  scanf("%d %lld", &n, &target);
  std::map<long long, int> seen;
  seen[0] = 1;
  long long sum = 0;
  long long found = 0;
  for (int i = 0; i < n; i++) {
    int a;
    scanf("%d", &a);
    sum += a;
    auto earlier = seen.find(sum - target);
    if (earlier != seen.end()) found += earlier->second;
    seen[sum]++;
  }
  printf("%lld\n", static_cast<long long>(found));
}
