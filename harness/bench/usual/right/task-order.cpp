#include <cstdio>
#include <vector>

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  std::vector<std::vector<int>> after(n + 1);
  std::vector<int> waits(n + 1), ready, order;
  for (int i = 0; i < m; i++) {
    int u, v;
    scanf("%d %d", &u, &v);
    after[u].push_back(v);
    waits[v]++;
  }
  for (int u = 1; u <= n; u++)
    if (waits[u] == 0) ready.push_back(u);
  while (!ready.empty()) {
    int u = ready.back();
    ready.pop_back();
    order.push_back(u);
    for (int v : after[u])
      if (--waits[v] == 0) ready.push_back(v);
  }
  if (static_cast<int>(order.size()) < n) order = {-1};
  for (int u : order) printf("%d ", u);
  puts("");
}
