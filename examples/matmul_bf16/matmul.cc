// C += A x B for blocks of 64 x 64. Each block is stored as tiles of the shape that aie::mmul
// takes.
#include <aie_api/aie.hpp>

constexpr unsigned kBlock = 64;
using Product = aie::mmul<4, 8, 8, bfloat16, bfloat16>;
constexpr unsigned kRows = kBlock / Product::M;
constexpr unsigned kSteps = kBlock / Product::K;
constexpr unsigned kColumns = kBlock / Product::N;

extern "C" void clear(float *c) {
  for (unsigned i = 0; i < kBlock * kBlock; i += 16)
    aie::store_v(c + i, aie::zeros<float, 16>());
}

extern "C" void multiply_add(const bfloat16 *a, const bfloat16 *b, float *c) {
  // This matters only with -DAIE_API_EMULATE_BFLOAT16_MMUL_WITH_BFP16, which rounds the factors.
  aie::set_rounding(aie::rounding_mode::conv_even);
  const auto tilesA = aie::cbegin_vector<Product::size_A>(a);
  const auto tilesB = aie::cbegin_vector<Product::size_B>(b);
  auto tileC = aie::begin_vector<Product::size_C>(c);
  for (unsigned row = 0; row < kRows; ++row) {
    for (unsigned column = 0; column < kColumns; ++column) {
      Product sum(*tileC);
      for (unsigned step = 0; step < kSteps; ++step)
        sum.mac(tilesA[row * kSteps + step], tilesB[step * kColumns + column]);
      *tileC++ = sum.to_vector<float>();
    }
  }
}
