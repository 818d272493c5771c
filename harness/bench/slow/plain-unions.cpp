#include <bits/stdc++.h>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n, q;
  cin >> n >> q;
  vector<int> above(n + 1);
  auto root = [&](int at) {
    while (above[at]) at = above[at];
    return at;
  };
  for (int kind, u, v; q-- && cin >> kind >> u >> v;) {
    u = root(u), v = root(v);
    if (kind == 2) cout << (u == v) << '\n';
    else if (u != v) above[u] = v;
  }
}
