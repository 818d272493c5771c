# Right: a closed form for each cell.
n, _ = map(int, input().split())
r = c = 0
total = 1
for move in input():
    if move == "U":
        r -= 1
    elif move == "D":
        r += 1
    elif move == "L":
        c -= 1
    else:
        c += 1
    d = r + c
    if d < n:
        total += d * (d + 1) // 2 + 1 + (r if d % 2 else c)
    else:
        left = 2 * n - 1 - d
        total += n * n - left * (left + 1) // 2 + 1 + (n - 1 - (c if d % 2 else r))
print(total)
