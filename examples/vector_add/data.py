a = list(range(1024))
b = [1000 - 3 * i for i in range(1024)]

inputs = {0: a, 1: b}
expected = {2: [x + y for x, y in zip(a, b, strict=True)]}
