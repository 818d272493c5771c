#include <cstdio>
#include <queue>
#include <vector>

const long long FAR = 1e18;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  std::vector<std::vector<std::pair<int, int>>> out(n + 1);
  for (int i = 0; i < m; i++) {
    int u, v, w;
    scanf("%d %d %d", &u, &v, &w);
    out[u].push_back({v, w});
  }
  std::vector<long long> best(n + 1, FAR);
  std::priority_queue<std::pair<long long, int>> heap;
  best[1] = 0;
  heap.push({0, 1});
  while (!heap.empty()) {
    long long length = -heap.top().first;
    int u = heap.top().second;
    heap.pop();
    if (length > best[u]) continue;
    for (auto [v, w] : out[u]) {
      if (length + w >= best[v]) continue;
      best[v] = length + w;
      heap.push({-best[v], v});
    }
  }
  printf("%lld\n", best[n] == FAR ? -1 : best[n]);
}
