#include <cstdio>
#include <string>

char word[1000005];
int left[26];

int main() {
  scanf("%1000000s", word);
  int n = 0, last = -1;
  for (; word[n]; n++) left[word[n] - 'a']++;
  std::string order;
  for (int i = 0; i < n; i++) {
    int pick = -1;
    for (int c = 0; c < 26; c++)
      if (c != last && left[c] > 0 && (pick < 0 || left[c] > left[pick])) pick = c;
    if (pick < 0) {
      puts("-1");
      return 0;
    }
    order += static_cast<char>('a' + pick);
    left[pick]--;
    last = pick;
  }
  puts(order.c_str());
}
