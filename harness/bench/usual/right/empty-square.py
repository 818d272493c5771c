def main() -> None:
    rows, columns = map(int, input().split())
    grid = [input() for _ in range(rows)]
    above = [0] * (columns + 1)
    best = 0
    for r in range(rows):
        sides = [0] * (columns + 1)
        for c in range(columns):
            if grid[r][c] == ".":
                sides[c + 1] = min(sides[c], above[c + 1], above[c]) + 1
        best = max(best, max(sides))
        above = sides
    print(best)


main()
