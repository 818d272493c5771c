n, base = map(int, input().split())
product = 1
for factor in range(1, n + 1):
    product *= factor
zeros = 0
while product % base == 0:
    product //= base
    zeros += 1
print(zeros)
