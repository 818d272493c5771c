#include <cstdio>
#include <cstring>

char text[1000005];
int ending[1000005];

int main() {
  int tests;
  scanf("%d", &tests);
  while (tests--) {
    int n, best = 0;
    scanf("%d %1000000s", &n, text + 1);
    memset(ending, 0, (n + 1) * sizeof(int));
    for (int i = 1; i <= n; i++) {
      int open = i - 1 - ending[i - 1];
      if ((text[open] == '(' && text[i] == ')') || (text[open] == '[' && text[i] == ']'))
        ending[i] = i - open + 1 + ending[open - 1];
      if (ending[i] > best) best = ending[i];
    }
    printf("%d\n", best);
  }
}
