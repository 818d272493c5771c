import random
import sys

random.seed(int(sys.argv[1]))
n, k = random.randint(2, 8), random.randint(1, 12)
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
r, c, moves = 0, 0, ""
while len(moves) < k:
    move = random.choice("UDLR")
    down, right = STEPS[move]
    if 0 <= r + down < n and 0 <= c + right < n:
        r, c, moves = r + down, c + right, moves + move
print(n, k)
print(moves)
