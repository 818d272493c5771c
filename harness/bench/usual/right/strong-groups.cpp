#include <algorithm>
#include <cstdio>
#include <vector>

const int MAX = 200005;
std::vector<int> after[MAX], path;
int entered[MAX], low[MAX], ticks, groups;
bool onPath[MAX];

void visit(int u) {
  entered[u] = low[u] = ++ticks;
  path.push_back(u);
  onPath[u] = true;
  for (int v : after[u]) {
    if (!entered[v]) {
      visit(v);
      low[u] = std::min(low[u], low[v]);
    } else if (onPath[v]) {
      low[u] = std::min(low[u], entered[v]);
    }
  }
  if (low[u] == entered[u]) {
    groups++;
    while (onPath[u]) onPath[path.back()] = false, path.pop_back();
  }
}

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  while (m--) {
    int u, v;
    scanf("%d %d", &u, &v);
    after[u].push_back(v);
  }
  for (int u = 1; u <= n; u++)
    if (!entered[u]) visit(u);
  printf("%d\n", groups);
}
