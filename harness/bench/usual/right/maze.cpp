#include <cstdio>
#include <vector>

const int DR[] = {1, 0, 0, -1}, DC[] = {0, 1, -1, 0};
char grid[1000][1001];
int cells[1000][1000];
struct Place {
  int r, c;
};

int main() {
  std::vector<Place> queue(1000005);
  int rows, columns, front = 0, back = 0;
  scanf("%d %d", &rows, &columns);
  for (int r = 0; r < rows; r++) scanf("%1000s", grid[r]);
  if (grid[0][0] == '.') cells[0][0] = 1, queue[back++] = {0, 0};
  while (front < back) {
    Place at = queue[front++];
    for (int d = 0; d < 4; d++) {
      int r = at.r + DR[d], c = at.c + DC[d];
      if (r < 0 || r >= rows || c < 0 || c >= columns || grid[r][c] == '#' || cells[r][c]) continue;
      cells[r][c] = cells[at.r][at.c] + 1;
      queue[back++] = {r, c};
    }
  }
  printf("%d\n", cells[rows - 1][columns - 1] - 1);
}
