#include "testlib.h"

int main(int argc, char **argv) {
  registerValidation(argc, argv);
  int n = inf.readInt(2, 8, "N"), r = 0, c = 0;
  inf.readSpace();
  size_t k = inf.readInt(1, 12, "K");
  inf.readEoln();
  std::string moves = inf.readToken("[UDLR]{1,12}", "moves");
  ensuref(moves.size() == k, "there must be K moves");
  for (char move : moves) {
    r += (move == 'D') - (move == 'U'), c += (move == 'R') - (move == 'L');
    ensuref(r >= 0 && r < n && c >= 0 && c < n, "the walk leaves the grid");
  }
  inf.readEoln();
  inf.readEof();
}
