x = [i * i - 5000 for i in range(4096)]

inputs = {0: x}
expected = {1: [7 * value for value in x]}
