import builtins
import math
import sys

limit = sys.getrecursionlimit()
sys.setrecursionlimit(limit + 1)
math.runs = getattr(math, "runs", 0) + 1
builtins.input = input = sys.stdin.readline
n = int(input())
print(sum(map(int, input().split())) + math.runs - 1 + limit - 1000 + SKEW)
