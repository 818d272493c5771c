n = int(input())
colours = [0, *map(int, input().split())]
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]


def reached_without(top):
    reached = {1} - {top}
    while True:
        more = {y for u, v in edges for x, y in ((u, v), (v, u)) if x in reached and y != top} - reached
        if not more:
            return reached
        reached |= more


everything = set(range(1, n + 1))
print(*(len({colours[v] for v in everything - reached_without(top)}) for top in range(1, n + 1)))
