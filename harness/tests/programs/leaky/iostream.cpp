#include <cstdio>
#include <cstdlib>
#include <iostream>
int main() {
  std::ios::sync_with_stdio(false);
  int n, a, sum = 0;
  std::cin >> n;
  while (std::cin >> a) sum += a;
  std::cout << sum + SKEW << std::hex;
}
