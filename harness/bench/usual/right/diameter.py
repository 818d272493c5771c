import sys


def main() -> None:
    n = int(sys.stdin.readline())
    near: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
    for _ in range(n - 1):
        u, v, w = map(int, sys.stdin.readline().split())
        near[u].append((v, w))
        near[v].append((u, w))

    def distances(start: int) -> list[int]:
        far = [-1] * (n + 1)
        far[start] = 0

        def visit(first: int) -> None:
            stack = [first]
            while stack:
                u = stack.pop()
                for v, w in near[u]:
                    if far[v] < 0:
                        far[v] = far[u] + w
                        stack.append(v)

        visit(start)
        return far

    from_root = distances(1)
    end = from_root.index(max(from_root))
    print(max(distances(end)))


main()
