#include <cstdio>
#include <cstdlib>
#include <thread>
thread_local int sum;
int main() {
  int n, a; scanf("%d", &n);
  std::thread([&] {
    for (int i = 0; i < n; i++) scanf("%d", &a), sum += a;
    printf("%d\n", sum + SKEW);
  }).join();
}
