image = [[(row * 37 + column * column) % 256 for column in range(34)] for row in range(18)]

inputs = {0: [pixel for row in image for pixel in row]}
expected = {
    1: [
        sum(sum(line[column : column + 3]) for line in image[row : row + 3])
        for row in range(16)
        for column in range(32)
    ]
}
