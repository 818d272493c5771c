from collections import deque

n, k = map(int, input().split())
a = list(map(int, input().split()))
highs, lows = deque(), deque()
left = found = 0
for right, value in enumerate(a):
    while highs and highs[-1] < value:
        highs.pop()
    highs.append(value)
    while lows and lows[-1] > value:
        lows.pop()
    lows.append(value)
    while highs[0] - lows[0] > k:
        if highs[0] == a[left]:
            highs.popleft()
        if lows[0] == a[left]:
            lows.popleft()
        left += 1
    found += right - left + 1
print(found)
