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
  vector<char> waits(n + 1);
  for (queue<int> open({1}); !open.empty(); open.pop()) {
    int u = open.front();
    waits[u] = false;
    for (auto [v, w] : next[u])
      if (far[u] + w < far[v]) {
        far[v] = far[u] + w;
        if (!waits[v]) waits[v] = true, open.push(v);
      }
  }
  cout << far[n] << '\n';
}
