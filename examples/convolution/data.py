import random

WIDTH, HEIGHT = 128, 34
WEIGHTS = [[-1, -3, -2], [-4, 37, -5], [0, -6, 0]]
generator = random.Random(1)
image = [generator.randint(0, 255) for _ in range(WIDTH * HEIGHT)]


def pixel(y: int, x: int) -> int:
    total = sum(
        WEIGHTS[down][across] * image[(y + down) * WIDTH + min(max(x + across - 1, 0), WIDTH - 1)]
        for down in range(3)
        for across in range(3)
    )
    # Python rounds ties to even too.
    return min(max(round(total / 16), 0), 255)


types = {0: "uint8", 1: "uint8"}
inputs = {0: image}
expected = {1: [pixel(y, x) for y in range(HEIGHT - 2) for x in range(WIDTH)]}
