from itertools import combinations

n, k = map(int, input().split())
weights = list(map(int, input().split()))
print(min(
    max(sum(weights[i:j]) for i, j in zip((0, *cuts), (*cuts, n)))
    for cuts in combinations(range(1, n), k - 1)
))
