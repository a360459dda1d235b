import math
import operator
import random

N = 128
generator = random.Random(1)


def matrix() -> list[float]:
    """Numbers of seven bits, which both bfloat16 and block floating point hold exactly."""
    return [generator.randint(-127, 127) / 64 for _ in range(N * N)]


a, b = matrix(), matrix()

types = {0: "bfloat16", 1: "bfloat16", 2: "float"}
inputs = {0: a, 1: b}
expected = {
    2: [
        math.fsum(map(operator.mul, a[row * N : (row + 1) * N], b[column::N]))
        for row in range(N)
        for column in range(N)
    ]
}
