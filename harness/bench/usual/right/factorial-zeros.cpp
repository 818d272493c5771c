#include <algorithm>
#include <climits>
#include <cstdio>

long long timesInFactorial(long long n, long long p) {
  long long times = 0;
  for (long long rest = n / p; rest > 0; rest /= p) times += rest;
  return times;
}

int main() {
  long long n, base, zeros = LLONG_MAX;
  scanf("%lld %lld", &n, &base);
  for (long long p = 2; p * p <= base; p++) {
    int exponent = 0;
    while (base % p == 0) base /= p, exponent++;
    if (exponent > 0) zeros = std::min(zeros, timesInFactorial(n, p) / exponent);
  }
  if (base > 1) zeros = std::min(zeros, timesInFactorial(n, base));
  printf("%lld\n", zeros);
}
