import math
import random

generator = random.Random(1)
rows = [[generator.randint(-127, 127) / 16 for _ in range(256)] for _ in range(16)]


def softmax(row: list[float]) -> list[float]:
    total = math.fsum(map(math.exp, row))
    return [math.exp(x) / total for x in row]


types = {0: "bfloat16", 1: "bfloat16"}
inputs = {0: [x for row in rows for x in row]}
expected = {1: [y for row in rows for y in softmax(row)]}
# The kernel rounds to bfloat16 three times, and the sum holds the first of those errors too.
tolerance = 4 * 2**-8
