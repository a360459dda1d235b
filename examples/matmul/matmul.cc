#include <cstdint>

constexpr int kBlock = 16;
using Block = int32_t[kBlock][kBlock];

extern "C" void clear(Block c) {
  for (int row = 0; row < kBlock; ++row)
    for (int column = 0; column < kBlock; ++column)
      c[row][column] = 0;
}

extern "C" void multiply_add(const Block a, const Block bTransposed, Block c) {
  for (int row = 0; row < kBlock; ++row)
    for (int column = 0; column < kBlock; ++column)
      for (int k = 0; k < kBlock; ++k)
        c[row][column] += a[row][k] * bTransposed[column][k];
}
