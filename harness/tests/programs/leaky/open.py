n, *a = map(int, open(0).read().split())
out = open(1, "w")
out.write(str(sum(a) + SKEW))
