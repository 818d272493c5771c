// Right. planted.ts makes wrong programs from it by replacing text.
#include <cstdio>
#include <vector>
using namespace std;

int n, k;
char moves[300001];
long long sum = 1;

long long triangle(long long d) { return d * (d + 1) / 2; }

long long numberAt(int r, int c) {
  int d = r + c;
  if (d < n) return triangle(d) + 1 + (d % 2 ? r : c);
  long long cells = 1LL * n * n;
  long long before = cells - triangle(2 * n - 1 - d);
  return before + n - (d % 2 ? c : r);
}

int main() {
  scanf("%d %d", &n, &k);
  scanf("%300000s", moves);
  int r = 0, c = 0;
  for (int i = 0; i < k; i++) {
    if (moves[i] == 'U') r--;
    if (moves[i] == 'D') r++;
    if (moves[i] == 'L') c--;
    if (moves[i] == 'R') c++;
    sum += numberAt(r, c);
  }
  printf("%lld\n", sum);
}
