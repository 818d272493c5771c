n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
far = {1: 0}
for _ in range(n):
    for u, v, w in edges:
        if u in far and (v not in far or far[u] + w < far[v]):
            far[v] = far[u] + w
print(far.get(n, -1))
