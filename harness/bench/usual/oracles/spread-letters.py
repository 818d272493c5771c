from itertools import permutations

for order in permutations(input()):
    if all(a != b for a, b in zip(order, order[1:])):
        print("".join(order))
        break
else:
    print(-1)
