#include <cstdio>
#include <cstdlib>
int next() { int a; scanf("%d", &a); return a; }
int n = next();
int main() {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += next();
  printf("%d\n", sum + SKEW);
}
