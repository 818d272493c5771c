#include <bits/stdc++.h>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n, k;
  cin >> n >> k;
  vector<int> a(n);
  for (int &each : a) cin >> each;
  long long total = 0;
  for (int i = 0; i < n; i += 2) {
    int j = i + 2;
    while (j < n && a[j] <= a[i] && a[j - 1] > a[j]) j += 2;
    total += min(j - i, k);
  }
  cout << total << '\n';
}
