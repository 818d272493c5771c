n, k = map(int, input().split())
kept = []
for digit in input():
    while k > 0 and kept and kept[-1] > digit:
        kept.pop()
        k -= 1
    kept.append(digit)
rest = "".join(kept[: len(kept) - k])
rest = rest.lstrip("0")
print(rest or "0")
