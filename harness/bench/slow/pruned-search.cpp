#include <bits/stdc++.h>
using namespace std;

int n, best;
vector<int> weight;
long long room;

void pack(int at, long long load, long long left) {
  if (load > room || load + left <= best || best == room) return;
  best = max<long long>(best, load);
  if (at == n) return;
  pack(at + 1, load + weight[at], left - weight[at]);
  pack(at + 1, load, left - weight[at]);
}

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  cin >> n >> room;
  weight.resize(n);
  for (int &each : weight) cin >> each;
  sort(weight.rbegin(), weight.rend());
  pack(0, 0, accumulate(weight.begin(), weight.end(), 0LL));
  cout << best << '\n';
}
