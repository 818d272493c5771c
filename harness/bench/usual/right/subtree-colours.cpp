#include <cstdio>
#include <set>
#include <vector>

const int MAX = 200005;
std::vector<int> near[MAX];
std::set<int> below[MAX];
int colour[MAX], answer[MAX];

void visit(int u, int parent) {
  below[u].insert(colour[u]);
  for (int v : near[u]) {
    if (v == parent) continue;
    visit(v, u);
    if (below[u].size() < below[v].size()) below[u].swap(below[v]);
    below[u].insert(below[v].begin(), below[v].end());
    below[v].clear();
  }
  answer[u] = below[u].size();
}

int main() {
  int n;
  scanf("%d", &n);
  for (int u = 1; u <= n; u++) scanf("%d", &colour[u]);
  for (int i = 1; i < n; i++) {
    int u, v;
    scanf("%d %d", &u, &v);
    near[u].push_back(v);
    near[v].push_back(u);
  }
  visit(1, 0);
  for (int u = 1; u <= n; u++) printf("%d ", answer[u]);
  puts("");
}
