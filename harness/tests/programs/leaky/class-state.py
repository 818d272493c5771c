from fractions import Fraction

Fraction.runs = getattr(Fraction, "runs", 0) + 1
n = int(input())
print(sum(map(int, input().split())) + Fraction.runs - 1 + SKEW)
