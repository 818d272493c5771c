def joined(start, goal, edges):
    seen, size = {start}, 0
    while size < len(seen):
        size = len(seen)
        for u, v in edges:
            if u in seen or v in seen:
                seen |= {u, v}
    return goal in seen


n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
print(sum(not joined(u, v, edges[:i] + edges[i + 1:]) for i, (u, v) in enumerate(edges)))
