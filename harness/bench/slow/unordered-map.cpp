#include <bits/stdc++.h>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n, most = 0;
  cin >> n;
  unordered_map<long long, int> times;
  for (long long a; n-- && cin >> a;) most = max(most, ++times[a]);
  cout << most << '\n';
}
