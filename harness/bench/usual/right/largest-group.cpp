#include <cstdio>
#include <utility>

int parent[200001], members[200001];

int find(int u) {
  while (parent[u] != u) u = parent[u];
  return u;
}

int main() {
  int n, m, largest = 1;
  scanf("%d %d", &n, &m);
  for (int u = 1; u <= n; u++) parent[u] = u, members[u] = 1;
  while (m--) {
    int u, v;
    scanf("%d %d", &u, &v);
    int a = find(u), b = find(v);
    if (a != b) {
      if (members[a] < members[b]) std::swap(a, b);
      parent[b] = a;
      members[a] += members[b];
      if (members[a] > largest) largest = members[a];
    }
    printf("%d\n", largest);
  }
}
