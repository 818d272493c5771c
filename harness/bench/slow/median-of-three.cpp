#include <bits/stdc++.h>
using namespace std;

int median(int a, int b, int c) { return max(min(a, b), min(max(a, b), c)); }

vector<int> a;

void quicksort(int low, int high) {
  while (low < high) {
    int i = low, j = high, pivot = median(a[low], a[(low + high) / 2], a[high]);
    while (i <= j) {
      while (a[i] < pivot) i++;
      while (a[j] > pivot) j--;
      if (i <= j) swap(a[i++], a[j--]);
    }
    quicksort(low, j);
    low = i;
  }
}

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n;
  cin >> n;
  a.resize(n);
  for (int &each : a) cin >> each;
  quicksort(0, n - 1);
  cout << a[n / 2] << '\n';
}
