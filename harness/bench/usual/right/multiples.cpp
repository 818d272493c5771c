#include <cstdio>
#include <numeric>

long long limit, divisors[15];
int k;

// How many multiples of `step` up to the limit are divided by none of the divisors from `at` on.
long long spared(int at, long long step) {
  if (at == k) return limit / step;
  long long without = spared(at + 1, step);
  long long factor = divisors[at] / std::gcd(step, divisors[at]);
  if (step > limit / factor) return without;
  return without - spared(at + 1, step * factor);
}

int main() {
  scanf("%lld %d", &limit, &k);
  for (int i = 0; i < k; i++) scanf("%lld", &divisors[i]);
  printf("%lld\n", limit - spared(0, 1));
}
