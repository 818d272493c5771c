def drain(row, column):
    enclosed = True
    grid[row][column] = "#"
    stack = [(row, column)]
    while stack:
        r, c = stack.pop()
        for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if not (0 <= y < rows and 0 <= x < columns):
                enclosed = False
            elif grid[y][x] == ".":
                grid[y][x] = "#"
                stack.append((y, x))
    return enclosed


rows, columns = map(int, input().split())
grid = [list(input()) for _ in range(rows)]
print(sum(drain(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == "."))
