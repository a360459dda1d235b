import random

N = 64
generator = random.Random(1)
a = [generator.randint(-100, 100) for _ in range(N * N)]
b = [generator.randint(-100, 100) for _ in range(N * N)]

inputs = {0: a, 1: b}
expected = {
    2: [
        sum(a[row * N + k] * b[k * N + column] for k in range(N))
        for row in range(N)
        for column in range(N)
    ]
}
