// Right. planted.ts makes wrong programs from it by replacing text.
#include <cstdio>
#include <queue>
#include <vector>

struct Rabbit {
  int pid;
  int jumps;
  int r, c;
  int distance;
  long long own;
};

int N, M, P;
Rabbit rabbits[2000];
bool picked[2000];
long long total;

struct Later {
  bool operator()(int i, int j) const {
    const Rabbit &a = rabbits[i], &b = rabbits[j];
    if (a.jumps != b.jumps) return a.jumps > b.jumps;
    if (a.r + a.c != b.r + b.c) return a.r + a.c > b.r + b.c;
    if (a.r != b.r) return a.r > b.r;
    return a.pid > b.pid;
  }
};
std::priority_queue<int, std::vector<int>, Later> waiting;

bool beats(const Rabbit &x, const Rabbit &y) {
  if (x.r + x.c != y.r + y.c) return x.r + x.c > y.r + y.c;
  if (x.r != y.r) return x.r > y.r;
  return x.pid > y.pid;
}

int bounce(int from, int sign, int distance, int length) {
  int period = 2 * (length - 1);
  int at = ((from - 1 + sign * distance) % period + period) % period;
  return 1 + (at < length ? at : period - at);
}

void jump(Rabbit &rabbit) {
  int bestR = 0, bestC = 0;
  for (int way = 0; way < 4; way++) {
    int r = way < 2 ? bounce(rabbit.r, way % 2 * 2 - 1, rabbit.distance, N) : rabbit.r;
    int c = way < 2 ? rabbit.c : bounce(rabbit.c, way % 2 * 2 - 1, rabbit.distance, M);
    if (r + c > bestR + bestC || (r + c == bestR + bestC && r > bestR)) bestR = r, bestC = c;
  }
  rabbit.r = bestR, rabbit.c = bestC, rabbit.jumps++;
  total += bestR + bestC, rabbit.own -= bestR + bestC;
}

void race(int turns, int bonus) {
  for (int i = 0; i < P; i++) picked[i] = false;
  for (int turn = 0; turn < turns; turn++) {
    int i = waiting.top();
    waiting.pop();
    jump(rabbits[i]);
    picked[i] = true;
    waiting.push(i);
  }
  int winner = -1;
  for (int i = 0; i < P; i++)
    if (picked[i] && (winner < 0 || beats(rabbits[i], rabbits[winner]))) winner = i;
  rabbits[winner].own += bonus;
}

int main() {
  int Q, code, a, b;
  scanf("%d %d %d %d %d", &Q, &code, &N, &M, &P);
  for (int i = 0; i < P; i++) {
    scanf("%d %d", &a, &b);
    rabbits[i].pid = a, rabbits[i].distance = b, rabbits[i].r = rabbits[i].c = 1;
    waiting.push(i);
  }
  for (int q = 2; q < Q; q++) {
    scanf("%d %d %d", &code, &a, &b);
    if (code == 200) race(a, b);
    for (int i = 0; code == 300 && i < P; i++)
      if (rabbits[i].pid == a) rabbits[i].distance *= b;
  }
  long long best = rabbits[0].own;
  for (int i = 0; i < P; i++)
    if (rabbits[i].own > best) best = rabbits[i].own;
  printf("%lld\n", total + best);
}
