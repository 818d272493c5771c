def main() -> None:
    text = "#" + "#".join(input()) + "#"
    n = len(text)
    radius = [0] * n
    centre = right = 0
    for i in range(n):
        k = min(radius[2 * centre - i], right - i) if i < right else 0
        while i - k > 0 and i + k + 1 < n and text[i - k - 1] == text[i + k + 1]:
            k += 1
        radius[i] = k
        if i + k > right:
            centre, right = i, i + k
    print(max(radius))


main()
