#include <cstdio>

const int MAX = 200005;
struct Node {
  long long sum, pending;
} tree[4 * MAX];

void apply(int node, int length, long long amount) {
  tree[node].sum += amount * length;
  tree[node].pending += amount;
}

// Adds `amount` to the range, and returns its sum.
long long visit(int node, int from, int to, int left, int right, int amount) {
  if (right < from || to < left) return 0;
  if (left <= from && to <= right) {
    if (amount) apply(node, to - from + 1, amount);
    return tree[node].sum;
  }
  int middle = (from + to) / 2;
  if (tree[node].pending) {
    apply(2 * node, middle - from + 1, tree[node].pending);
    apply(2 * node + 1, to - middle, tree[node].pending);
    tree[node].pending = 0;
  }
  long long sum = visit(2 * node, from, middle, left, right, amount);
  sum += visit(2 * node + 1, middle + 1, to, left, right, amount);
  tree[node].sum = tree[2 * node].sum + tree[2 * node + 1].sum;
  return sum;
}

int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  while (q--) {
    int kind, left, right, amount = 0;
    scanf("%d %d %d", &kind, &left, &right);
    if (kind == 1) scanf("%d", &amount);
    long long sum = visit(1, 1, n, left, right, amount);
    if (kind == 2) printf("%lld\n", sum);
  }
}
