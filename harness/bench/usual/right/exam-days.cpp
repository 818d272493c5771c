#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

struct Exam {
  int left, right, index;
};

std::vector<int> later;

int firstFree(int day) { return later[day] == day ? day : later[day] = firstFree(later[day]); }

int main() {
  int n, days;
  scanf("%d %d", &n, &days);
  std::vector<Exam> exams(n);
  for (int i = 0; i < n; i++) {
    scanf("%d %d", &exams[i].left, &exams[i].right);
    exams[i].index = i;
  }
  std::sort(exams.begin(), exams.end(), [](Exam a, Exam b) { return a.right < b.right; });
  later.resize(days + 2);
  std::iota(later.begin(), later.end(), 0);
  std::vector<int> given(n);
  for (Exam exam : exams) {
    int day = firstFree(exam.left);
    if (day > exam.right) {
      puts("-1");
      return 0;
    }
    given[exam.index] = day;
    later[day] = day + 1;
  }
  for (int day : given) printf("%d ", day);
  puts("");
}
