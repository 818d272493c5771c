#include <cstdio>
#include <vector>

std::vector<std::vector<std::pair<int, int>>> near;

long long walk(int start, int u, int parent, long long length) {
  long long sum = u > start ? length : 0;
  for (auto [v, w] : near[u])
    if (v != parent) sum += walk(start, v, u, length + w);
  return sum;
}

int main() {
  int n;
  scanf("%d", &n);
  near.resize(n + 1);
  for (int i = 1; i < n; i++) {
    int u, v, w;
    scanf("%d %d %d", &u, &v, &w);
    near[u].push_back({v, w});
    near[v].push_back({u, w});
  }
  long long sum = 0;
  for (int start = 1; start <= n; start++) sum += walk(start, start, 0, 0);
  printf("%lld\n", sum);
}
