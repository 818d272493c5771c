rows, columns = map(int, input().split())
free = {(r, c) for r in range(rows) for c, cell in enumerate(input()) if cell == "."}
goal = (rows - 1, columns - 1)
reached = {(0, 0)} & free
steps = 0
while goal not in reached:
    wider = reached | {(r, c) for r, c in free if reached & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}}
    if wider == reached:
        break
    reached = wider
    steps += 1
print(steps if goal in reached else -1)
