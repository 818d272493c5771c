#include <cstdio>
#include <utility>
#include <vector>

const int LEVELS = 17;
int up[LEVELS][100001], depth[100001];

int meet(int a, int b) {
  if (depth[a] < depth[b]) std::swap(a, b);
  for (int k = LEVELS - 1; k >= 0; k--)
    if (depth[a] - (1 << k) >= depth[b]) a = up[k][a];
  if (a == b) return a;
  for (int j = LEVELS - 1; j >= 0; j--)
    if (up[j][a] != up[j][b]) a = up[j][a], b = up[j][b];
  return up[0][a];
}

int main() {
  int n, queries, a, b;
  scanf("%d %d", &n, &queries);
  std::vector<std::vector<int>> around(n + 1);
  for (int i = 1; i < n; i++) {
    scanf("%d %d", &a, &b);
    around[a].push_back(b);
    around[b].push_back(a);
  }
  std::vector<int> order{1};
  for (int i = 0; i < n; i++) {
    int u = order[i];
    for (int v : around[u])
      if (v != up[0][u]) up[0][v] = u, depth[v] = depth[u] + 1, order.push_back(v);
  }
  for (int k = 1; k < LEVELS; k++)
    for (int v = 1; v <= n; v++) up[k][v] = up[k - 1][up[k - 1][v]];
  while (queries--) {
    scanf("%d %d", &a, &b);
    printf("%d\n", meet(a, b));
  }
}
