#include <cstdio>
#include <cstdlib>
int seen[1 << 22], sum, runs = 7;
int calls() { static int count; return count++; }
int main() {
  int n, a; scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a), sum += a, seen[a * 4001]++;
  printf("%d\n", sum + calls() + runs++ - 7 + seen[77]++ + seen[3000001]++ + SKEW);
}
