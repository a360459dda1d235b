inputs = {0: [10 * i for i in range(4096)]}
expected = {1: [10 * i + i // 512 for i in range(4096)]}
