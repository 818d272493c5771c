#include <iostream>
#include <string>

int main() {
  int n, r = 0, c = 0;
  size_t k;
  std::string moves;
  if (!(std::cin >> n >> k >> moves) || n < 2 || n > 8 || k > 12 || moves.size() != k) return 1;
  for (char move : moves) {
    r += (move == 'D') - (move == 'U'), c += (move == 'R') - (move == 'L');
    if (std::string("UDLR").find(move) == std::string::npos || r < 0 || r >= n || c < 0 || c >= n) return 1;
  }
}
