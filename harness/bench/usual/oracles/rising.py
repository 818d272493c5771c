from itertools import combinations


def rises(chosen: tuple[int, ...]) -> bool:
    return all(x < y for x, y in zip(chosen, chosen[1:]))


n = int(input())
numbers = list(map(int, input().split()))
print(next(size for size in range(n, 0, -1) if any(map(rises, combinations(numbers, size)))))
