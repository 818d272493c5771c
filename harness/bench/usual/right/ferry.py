def trips_needed(weights, limit):
    trips, load = 1, 0
    for weight in weights:
        load += weight
        if load > limit:
            trips += 1
            load = weight
    return trips


n, k = map(int, input().split())
weights = list(map(int, input().split()))
low, high = max(weights), sum(weights)
while low < high:
    middle = (low + high) // 2
    if trips_needed(weights, middle) <= k:
        high = middle
    else:
        low = middle + 1
print(low)
