#include <algorithm>
#include <iostream>
#include <vector>
struct Sieve {
  std::vector<int> least, primes;
  explicit Sieve(int most) : least(most + 1) {
    for (int i = 2; i <= most; i++) {
      if (!least[i]) primes.push_back(least[i] = i);
      for (int prime : primes) {
        if (prime > least[i] || prime > most / i) break;
        least[prime * i] = prime;
      }
    }
  }
} sieve(3000000);
int main() {
  int n, a;
  for (std::cin >> n; n-- && std::cin >> a;)
    std::cout << std::upper_bound(sieve.primes.begin(), sieve.primes.end(), a) - sieve.primes.begin() << '\n';
}
