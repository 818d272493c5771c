#include <algorithm>
#include <iostream>
#include <string>

int main() {
  std::string word;
  std::cin >> word;
  int n = word.size(), i = 0, j = 1, same = 0;
  word += word;
  while (i < n && j < n && same < n) {
    if (word[i + same] == word[j + same]) {
      same++;
      continue;
    }
    if (word[i + same] > word[j + same]) i += same + 1;
    else j += same + 1;
    if (i == j) j++;
    same = 0;
  }
  std::cout << std::min(i, j) << '\n';
}
