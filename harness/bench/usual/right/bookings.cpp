#include <algorithm>
#include <cstdio>
#include <vector>

struct Booking {
  int start, end, pay;
};

int endedBy(const std::vector<Booking>& bookings, int time) {
  int low = 0, high = bookings.size();
  while (low < high) {
    int middle = (low + high) / 2;
    if (bookings[middle].end <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

int main() {
  int n;
  scanf("%d", &n);
  std::vector<Booking> bookings(n);
  for (Booking& each : bookings) scanf("%d %d %d", &each.start, &each.end, &each.pay);
  std::sort(bookings.begin(), bookings.end(), [](Booking a, Booking b) { return a.end < b.end; });
  std::vector<long long> best(n + 1);
  for (int i = 0; i < n; i++) {
    long long taken = best[endedBy(bookings, bookings[i].start)] + bookings[i].pay;
    best[i + 1] = std::max(best[i], taken);
  }
  printf("%lld\n", best[n]);
}
