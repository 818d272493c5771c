#include <iostream>
#include <vector>
int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  const int most = 10000000;
  std::vector<bool> composite(most + 1);
  std::vector<int> count(most + 1);
  for (int i = 2; i <= most; i++) {
    count[i] = count[i - 1] + !composite[i];
    if (!composite[i]) for (int j = 2 * i; j <= most; j += i) composite[j] = true;
  }
  int n, a;
  for (std::cin >> n; n-- && std::cin >> a;) std::cout << count[a] << '\n';
}
