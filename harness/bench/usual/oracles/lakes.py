rows, columns = map(int, input().split())
grid = [input() for _ in range(rows)]
water = {(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == "."}
regions = set()
for start in water:
    region, size = {start}, 0
    while size < len(region):
        size = len(region)
        region |= water & {near for r, c in region for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
    regions.add(frozenset(region))
print(sum(all(0 < r < rows - 1 and 0 < c < columns - 1 for r, c in region) for region in regions))
