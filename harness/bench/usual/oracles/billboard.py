n = int(input())
heights = list(map(int, input().split()))
print(max(min(heights[i:j]) * (j - i) for i in range(n) for j in range(i + 1, n + 1)))
