#include <bits/stdc++.h>
using namespace std;

vector<int> wanted[100001];
int partner[100001], seen[100001];

bool augment(int left, int turn) {
  if (seen[left] == turn) return false;
  seen[left] = turn;
  for (int right : wanted[left])
    if (!partner[right] || augment(partner[right], turn)) {
      partner[right] = left;
      return true;
    }
  return false;
}

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int l, r, m, size = 0;
  cin >> l >> r >> m;
  for (int a, b; m-- && cin >> a >> b;) wanted[a].push_back(b);
  for (int left = 1; left <= l; left++) size += augment(left, left);
  cout << size << '\n';
}
