from itertools import permutations

n, m = map(int, input().split())
rules = [tuple(map(int, input().split())) for _ in range(m)]
for order in permutations(range(1, n + 1)):
    if all(order.index(u) < order.index(v) for u, v in rules):
        print(*order)
        break
else:
    print(-1)
