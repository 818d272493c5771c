limit, _ = map(int, input().split())
divisors = list(map(int, input().split()))
print(sum(any(x % d == 0 for d in divisors) for x in range(1, limit + 1)))
