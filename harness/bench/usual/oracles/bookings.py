from itertools import combinations

bookings = sorted(tuple(map(int, input().split())) for _ in range(int(input())))
print(max(
    sum(pay for _, _, pay in chosen)
    for size in range(1, len(bookings) + 1)
    for chosen in combinations(bookings, size)
    if all(a[1] <= b[0] for a, b in zip(chosen, chosen[1:]))
))
