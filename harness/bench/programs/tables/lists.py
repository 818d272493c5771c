import sys

input = sys.stdin.readline
MOST = 1000000
composite = [False] * (MOST + 1)
count = [0] * (MOST + 1)
for i in range(2, MOST + 1):
    count[i] = count[i - 1] + (not composite[i])
    if not composite[i]:
        for j in range(2 * i, MOST + 1, i):
            composite[j] = True
input()
for a in map(int, input().split()):
    print(count[a])
