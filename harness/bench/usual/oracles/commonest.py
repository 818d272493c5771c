for _ in range(int(input())):
    input()
    numbers = list(map(int, input().split()))
    print(max(sorted(numbers), key=numbers.count))
