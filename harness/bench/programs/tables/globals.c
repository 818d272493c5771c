#include <stdio.h>
enum { MOST = 1000000 };
char composite[MOST + 1];
int count[MOST + 1];
int main(void) {
  for (int i = 2; i <= MOST; i++) {
    count[i] = count[i - 1] + !composite[i];
    if (!composite[i]) for (int j = 2 * i; j <= MOST; j += i) composite[j] = 1;
  }
  int n, a;
  if (scanf("%d", &n) != 1) return 1;
  while (n-- && scanf("%d", &a) == 1) printf("%d\n", count[a]);
}
