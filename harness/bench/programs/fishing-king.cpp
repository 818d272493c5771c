// Right. planted.ts makes wrong programs from it by replacing text.
#include <cstdio>

struct Shark {
  int speed;
  int direction;
  int size;
};

const int DR[] = {0, -1, 1, 0, 0}, DC[] = {0, 0, 0, 1, -1}, BACK[] = {0, 2, 1, 4, 3};
int R, C, M;
Shark sea[101][101], moved[101][101];

void swim(int r, int c) {
  Shark shark = sea[r][c];
  int length = shark.direction <= 2 ? R : C;
  int steps = shark.speed % (2 * (length - 1));
  int d = shark.direction;
  while (steps > 0) {
    int room = d == 1 ? r - 1 : d == 2 ? R - r : d == 3 ? C - c : c - 1;
    int stride = room < steps ? room : steps;
    r += DR[d] * stride, c += DC[d] * stride, steps -= stride;
    if (steps > 0) d = BACK[d];
  }
  shark.direction = d;
  if (shark.size > moved[r][c].size) moved[r][c] = shark;
}

int main() {
  scanf("%d %d %d", &R, &C, &M);
  for (int i = 0; i < M; i++) {
    int r, c, s, d, z;
    scanf("%d %d %d %d %d", &r, &c, &s, &d, &z);
    sea[r][c].speed = s, sea[r][c].direction = d, sea[r][c].size = z;
  }
  int sum = 0;
  for (int angler = 1; angler <= C; angler++) {
    for (int r = 1; r <= R; r++) {
      if (!sea[r][angler].size) continue;
      sum += sea[r][angler].size;
      sea[r][angler].size = 0;
      break;
    }
    for (int r = 1; r <= R; r++)
      for (int c = 1; c <= C; c++)
        if (sea[r][c].size) swim(r, c);
    for (int r = 1; r <= R; r++)
      for (int c = 1; c <= C; c++) sea[r][c] = moved[r][c], moved[r][c].size = 0;
  }
  printf("%d\n", sum);
}
