n, q = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
parent = {1: 0}
while len(parent) < n:
    for edge in edges:
        for u, v in (edge, edge[::-1]):
            if u in parent and v not in parent:
                parent[v] = u
for _ in range(q):
    a, b = map(int, input().split())
    above = []
    while a:
        above.append(a)
        a = parent[a]
    while b not in above:
        b = parent[b]
    print(b)
