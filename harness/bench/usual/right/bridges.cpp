#include <algorithm>
#include <cstdio>

const int VERTICES = 50005, ARCS = 400005;
int first[VERTICES], entered[VERTICES], low[VERTICES], target[ARCS], next[ARCS];
int arcs = 2, timer, bridges;

void addArc(int u, int v) {
  target[arcs] = v;
  next[arcs] = first[u];
  first[u] = arcs++;
}

void visit(int u, int back) {
  entered[u] = low[u] = ++timer;
  for (int arc = first[u]; arc; arc = next[arc]) {
    int v = target[arc];
    if (arc == back) continue;
    if (entered[v]) {
      low[u] = std::min(low[u], entered[v]);
      continue;
    }
    visit(v, arc ^ 1);
    low[u] = std::min(low[u], low[v]);
    if (low[v] > entered[u]) bridges++;
  }
}

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  while (m--) {
    int u, v;
    scanf("%d %d", &u, &v);
    addArc(u, v);
    addArc(v, u);
  }
  for (int u = 1; u <= n; u++)
    if (!entered[u]) visit(u, 0);
  printf("%d\n", bridges);
}
