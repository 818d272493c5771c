def smallest(a, k):
    while True:
        pivot = a[len(a) // 2]
        below = [x for x in a if x < pivot]
        above = [x for x in a if x > pivot]
        if k < len(below):
            a = below
        elif k >= len(a) - len(above):
            k -= len(a) - len(above)
            a = above
        else:
            return pivot


n, k = map(int, input().split())
print(smallest(list(map(int, input().split())), k - 1))
