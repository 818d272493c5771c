#include <cstdio>

int main() {
  long long low, high, found = 0;
  scanf("%lld %lld", &low, &high);
  for (long long root = 0; root * root <= high; root++) found += root * root >= low;
  printf("%lld\n", found);
}
