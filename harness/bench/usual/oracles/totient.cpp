#include <cstdio>
#include <numeric>

int main() {
  long long n, found = 0;
  scanf("%lld", &n);
  for (long long x = 1; x <= n; x++) found += std::gcd(x, n) == 1;
  printf("%lld\n", found);
}
