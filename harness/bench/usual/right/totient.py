def main() -> None:
    n = int(input())
    answer = n
    p = 2
    while p * p <= n:
        if n % p == 0:
            answer -= answer // p
            while n % p == 0:
                n //= p
        p += 1
    if n > 1:
        answer -= answer // n
    print(answer)


main()
