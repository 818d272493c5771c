import bisect


def main() -> None:
    n = int(input())
    infinity = 10**18
    tails = [infinity] * n
    for value in map(int, input().split()):
        at = bisect.bisect_left(tails, value)
        tails[at] = value
    print(sum(tail < infinity for tail in tails))


main()
