import sys

read = sys.stdin.buffer.readline
squares = {value: [value * value] for value in range(100000)}
rows = [[0] * 300 for _ in range(1001)]
n = int(read())
numbers = list(map(int, read().split()))
total = sum(numbers) + sum(squares.pop(a)[0] - a * a + len(rows[a]) - 300 for a in set(numbers))
rows[numbers[0]] += [1] * 50000
del rows
print(total + SKEW)
