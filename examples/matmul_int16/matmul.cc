// C += A x B for blocks of 64 x 64. Each block is stored as tiles of the shape that aie::mmul
// takes.
#include <aie_api/aie.hpp>

constexpr unsigned kBlock = 64;
using Product = aie::mmul<4, 4, 8, int16, int16>;
constexpr unsigned kRows = kBlock / Product::M;
constexpr unsigned kSteps = kBlock / Product::K;
constexpr unsigned kColumns = kBlock / Product::N;

extern "C" void clear(int32 *c) {
  for (unsigned i = 0; i < kBlock * kBlock; i += 16)
    aie::store_v(c + i, aie::zeros<int32, 16>());
}

// Two tiles of C at a time, so that each tile of B serves twice.
extern "C" void multiply_add(const int16 *__restrict a, const int16 *__restrict b,
                             int32 *__restrict c) {
  for (unsigned row = 0; row < kRows; row += 2) {
    for (unsigned column = 0; column < kColumns; ++column) {
      int32 *upperC = c + (row * kColumns + column) * Product::size_C;
      int32 *lowerC = upperC + kColumns * Product::size_C;
      Product upper(aie::load_v<Product::size_C>(upperC));
      Product lower(aie::load_v<Product::size_C>(lowerC));
      for (unsigned step = 0; step < kSteps; ++step) {
        const int16 *tileA = a + (row * kSteps + step) * Product::size_A;
        const auto tileB =
            aie::load_v<Product::size_B>(b + (step * kColumns + column) * Product::size_B);
        upper.mac(aie::load_v<Product::size_A>(tileA), tileB);
        lower.mac(aie::load_v<Product::size_A>(tileA + kSteps * Product::size_A), tileB);
      }
      aie::store_v(upperC, upper.to_vector<int32>());
      aie::store_v(lowerC, lower.to_vector<int32>());
    }
  }
}
