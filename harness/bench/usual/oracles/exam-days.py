import sys

sys.setrecursionlimit(10**6)
n, _ = map(int, input().split())
exams = [tuple(map(int, input().split())) for _ in range(n)]
days = []


def place():
    if len(days) == n:
        return True
    left, right = exams[len(days)]
    for day in range(left, right + 1):
        if day not in days:
            days.append(day)
            if place():
                return True
            days.pop()
    return False


print(*(days if place() else [-1]))
