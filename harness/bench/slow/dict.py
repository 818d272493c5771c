input()
times = {}
for a in map(int, input().split()):
    times[a] = times.get(a, 0) + 1
print(max(times.values()))
