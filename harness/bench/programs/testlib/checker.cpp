#include "testlib.h"

int main(int argc, char **argv) {
  registerTestlibCmd(argc, argv);
  if (ouf.readLong() != ans.readLong()) quitf(_wa, "the sums differ");
  quitf(_ok, "the sums are equal");
}
