from collections import Counter

n, m = map(int, input().split())
group = list(range(n))
for _ in range(m):
    kept, gone = (group[int(word) - 1] for word in input().split())
    group = [kept if each == gone else each for each in group]
    print(max(Counter(group).values()))
