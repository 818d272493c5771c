# Wrong: it ranks the bonus by where a rabbit stood after each jump, not by where it stands at the end.
import heapq
import sys


def bounce(to: int, length: int) -> int:
    at = (to - 1) % (2 * length - 2)
    return 1 + min(at, 2 * length - 2 - at)


commands = [list(map(int, line.split())) for line in sys.stdin][1:]
_, rows, columns, _, *pairs = commands[0]
distance = dict(zip(pairs[::2], pairs[1::2]))
own = dict.fromkeys(distance, 0)
queue = sorted((0, 2, 1, 1, pid) for pid in distance)
total = 0
for code, a, b in commands[1:-1]:
    if code == 300:
        distance[a] *= b
        continue
    best = (0, 0, 0, 0)
    for _ in range(a):
        jumps, _, r, c, pid = queue[0]
        d = distance[pid]
        far_r = max(bounce(r - d, rows), bounce(r + d, rows))
        far_c = max(bounce(c - d, columns), bounce(c + d, columns))
        place = max((far_r + c, far_r, c), (r + far_c, r, far_c))
        heapq.heapreplace(queue, (jumps + 1, *place, pid))
        total += place[0]
        own[pid] -= place[0]
        best = max(best, (*place, pid))
    own[best[3]] += b
print(total + max(own.values()))
