import atexit
import os

n, *a = map(int, os.read(0, os.fstat(0).st_size).split())
atexit.register(lambda: os.write(1, b"%d" % (sum(a) + SKEW)))
