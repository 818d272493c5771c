#include <cstdio>

const int MAX = 200005;
struct Edge {
  int to, weight, next;
} edges[2 * MAX];
int n, used, head[MAX];
long long sum;

void link(int u, int v, int w) {
  edges[++used] = {v, w, head[u]};
  head[u] = used;
}

int sizeOf(int u, int parent) {
  int size = 1;
  for (int e = head[u]; e; e = edges[e].next) {
    if (edges[e].to == parent) continue;
    int below = sizeOf(edges[e].to, u);
    long long pairs = 1LL * below * (n - below);
    sum += pairs * edges[e].weight;
    size += below;
  }
  return size;
}

int main() {
  scanf("%d", &n);
  for (int i = 1; i < n; i++) {
    int u, v, w;
    scanf("%d %d %d", &u, &v, &w);
    link(u, v, w);
    link(v, u, w);
  }
  sizeOf(1, 0);
  printf("%lld\n", sum);
}
