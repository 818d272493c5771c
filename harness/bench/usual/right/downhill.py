rows, columns = map(int, input().split())
heights = [list(map(int, input().split())) for _ in range(rows)]
known = [[0] * columns for _ in range(rows)]


def longest(r, c):
    if not known[r][c]:
        best = 0
        for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= y < rows and 0 <= x < columns and heights[y][x] < heights[r][c]:
                best = max(best, longest(y, x))
        known[r][c] = best + 1
    return known[r][c]


cells = [(r, c) for r in range(rows) for c in range(columns)]
cells.sort(key=lambda cell: heights[cell[0]][cell[1]])
print(max(longest(r, c) for r, c in cells))
