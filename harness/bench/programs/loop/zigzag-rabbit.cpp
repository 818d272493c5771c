#include <iostream>
#include <random>
#include <string>

int main(int, char **argv) {
  std::mt19937 random(std::stoi(argv[1]));
  int n = 2 + random() % 7, r = 0, c = 0;
  size_t k = 1 + random() % 12;
  std::string moves;
  while (moves.size() < k) {
    char move = "UDLR"[random() % 4];
    int nr = r + (move == 'D') - (move == 'U'), nc = c + (move == 'R') - (move == 'L');
    if (nr < 0 || nr >= n || nc < 0 || nc >= n) continue;
    r = nr, c = nc, moves += move;
  }
  std::cout << n << ' ' << k << '\n' << moves << '\n';
}
