#include <cstdio>
#include <utility>
#include <vector>

int main() {
  int n, m, groups = 0;
  scanf("%d %d", &n, &m);
  std::vector<std::pair<int, int>> edges(m);
  for (auto &[u, v] : edges) scanf("%d %d", &u, &v);
  auto reaches = [&](int from, int to) -> bool {
    std::vector<char> reached(n + 1);
    reached[from] = true;
    for (bool grew = true; grew;) {
      grew = false;
      for (auto [u, v] : edges)
        if (reached[u] && !reached[v]) reached[v] = grew = true;
    }
    return reached[to];
  };
  for (int u = 1; u <= n; u++) {
    bool isFirst = true;
    for (int v = 1; v < u; v++)
      if (reaches(u, v) && reaches(v, u)) isFirst = false;
    groups += isFirst;
  }
  printf("%d\n", groups);
}
