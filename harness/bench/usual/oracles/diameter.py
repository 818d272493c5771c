n = int(input())
near: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, w = map(int, input().split())
    near[u].append((v, w))
    near[v].append((u, w))
best = 0
for start in range(1, n + 1):
    stack = [(start, 0, 0)]
    while stack:
        u, parent, length = stack.pop()
        best = max(best, length)
        stack += [(v, u, length + w) for v, w in near[u] if v != parent]
print(best)
