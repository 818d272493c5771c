from itertools import combinations

n, k = map(int, input().split())
least = min(combinations(input(), n - k))
print("".join(least).lstrip("0") or "0")
