#include <bits/stdc++.h>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n, m;
  cin >> n >> m;
  vector<vector<pair<int, int>>> next(n + 1);
  for (int u, v, w; m-- && cin >> u >> v >> w;) next[u].push_back({v, w});
  vector<long long> far(n + 1, 1e18);
  far[1] = 0;
  priority_queue<pair<long long, int>> open;
  for (open.push({0, 1}); !open.empty();) {
    auto [key, u] = open.top();
    open.pop();
    if (-key > far[u]) continue;
    for (auto [v, w] : next[u])
      if (far[u] + w < far[v]) far[v] = far[u] + w, open.push({-far[v], v});
  }
  cout << far[n] << '\n';
}
