#include <cstdio>
#include <vector>

int main() {
  int n;
  scanf("%d", &n);
  std::vector<int> height(n + 2), rising{0};
  for (int i = 1; i <= n; i++) scanf("%d", &height[i]);
  long long best = 0;
  for (int i = 1; i <= n + 1; i++) {
    while (height[rising.back()] > height[i]) {
      int top = rising.back();
      rising.pop_back();
      int width = i - rising.back() - 1;
      long long area = 1LL * height[top] * width;
      if (area > best) best = area;
    }
    rising.push_back(i);
  }
  printf("%lld\n", best);
}
