import operator
import random

N = 128
generator = random.Random(1)
a = [generator.randint(-32768, 32767) for _ in range(N * N)]
b = [generator.randint(-32768, 32767) for _ in range(N * N)]
sums = [
    sum(map(operator.mul, a[row * N : (row + 1) * N], b[column::N]))
    for row in range(N)
    for column in range(N)
]

types = {0: "int16", 1: "int16"}
inputs = {0: a, 1: b}
# Saturation is off after a reset, so the sums wrap.
expected = {2: [(total + 2**31) % 2**32 - 2**31 for total in sums]}
