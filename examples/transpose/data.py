ROWS, COLUMNS = 32, 48

inputs = {0: [100 * row + column for row in range(ROWS) for column in range(COLUMNS)]}
expected = {1: [100 * row + column for column in range(COLUMNS) for row in range(ROWS)]}
