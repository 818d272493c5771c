#include <iostream>
#include <string>

int main() {
  int n, k, grid[8][8], number = 0, r = 0, c = 0, sum = 1;
  std::string moves;
  std::cin >> n >> k >> moves;
  for (int d = 0; d <= 2 * n - 2; d++)
    for (int step = 0; step <= d; step++) {
      int row = d % 2 ? step : d - step;
      if (row < n && d - row < n) grid[row][d - row] = ++number;
    }
  for (char move : moves) {
    r += (move == 'D') - (move == 'U'), c += (move == 'R') - (move == 'L');
    sum += grid[r][c];
  }
  std::cout << sum << '\n';
}
