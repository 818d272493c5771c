#include <cstdio>
#include <cstring>

int times[1000001], a[200000];

int main() {
  int tests;
  scanf("%d", &tests);
  while (tests--) {
    int n, best = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
      scanf("%d", &a[i]);
      times[a[i]]++;
      if (times[a[i]] > times[best] || (times[a[i]] == times[best] && a[i] < best)) best = a[i];
    }
    printf("%d\n", best);
    for (int i = 0; i < n; i++) times[a[i]] = 0;
  }
}
