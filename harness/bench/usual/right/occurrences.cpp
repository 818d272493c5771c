#include <cstdio>
#include <cstring>

char text[1000001], pattern[1000001];
int border[1000001];

int main() {
  scanf("%1000000s %1000000s", text, pattern);
  int n = strlen(text), m = strlen(pattern);
  for (int i = 1, k = 0; i < m; i++) {
    while (k > 0 && pattern[i] != pattern[k]) k = border[k - 1];
    if (pattern[i] == pattern[k]) k++;
    border[i] = k;
  }
  int found = 0;
  for (int i = 0, k = 0; i < n; i++) {
    while (k > 0 && text[i] != pattern[k]) k = border[k - 1];
    if (text[i] == pattern[k]) k++;
    if (k == m) {
      found++;
      k = border[m - 1];
    }
  }
  printf("%d\n", found);
}
