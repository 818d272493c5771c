#include <cmath>
#include <cstdio>

long long squaresUpTo(long long x) {
  if (x < 0) return 0;
  long long root = std::sqrt(static_cast<double>(x));
  while (root * root > x) root--;
  while ((root + 1) * (root + 1) <= x) root++;
  return root + 1;
}

int main() {
  long long low, high;
  scanf("%lld %lld", &low, &high);
  printf("%lld\n", squaresUpTo(high) - squaresUpTo(low - 1));
}
