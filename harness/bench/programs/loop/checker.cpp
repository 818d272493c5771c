#include <fstream>

int main(int, char **argv) {
  long long output, answer;
  return !(std::ifstream(argv[2]) >> output && std::ifstream(argv[3]) >> answer && output == answer);
}
