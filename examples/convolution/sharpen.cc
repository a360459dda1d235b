// A 3 x 3 filter over rows of bytes. The first and last pixel of a row stand in for their
// neighbours.
#include <aie_api/aie.hpp>

constexpr unsigned kWidth = 128;
constexpr unsigned kLanes = 32;
constexpr unsigned kPoints = 8;
constexpr int kFractionBits = 4;
using Filter = aie::sliding_mul_xy_ops<kLanes, kPoints, 1, 1, int8, uint8>;
using Pixels = aie::vector<uint8, kLanes>;

// The hardware takes eight points at once, so each row of weights is padded.
alignas(aie::vector_decl_align) const int8 kWeights[4][kPoints] = {
    {-1, -3, -2}, {-4, 37, -5}, {0, -6, 0}};

/// The pixels from column x - 1.
static aie::vector<uint8, 2 * kLanes> window(const uint8 *row, unsigned x) {
  const Pixels here = aie::load_v<kLanes>(row + x);
  const Pixels after = x + kLanes < kWidth ? aie::load_v<kLanes>(row + x + kLanes)
                                           : aie::broadcast<uint8, kLanes>(row[kWidth - 1]);
  return aie::shuffle_up_fill(aie::concat(here, after),
                              aie::broadcast<uint8, 2 * kLanes>(row[x > 0 ? x - 1 : 0]), 1);
}

extern "C" void set_modes() {
  aie::set_rounding(aie::rounding_mode::conv_even);
  aie::set_saturation(aie::saturation_mode::saturate);
}

extern "C" void sharpen(const uint8 *above, const uint8 *row, const uint8 *below, uint8 *out) {
  const auto weights = aie::load_v<4 * kPoints>(kWeights[0]);
  for (unsigned x = 0; x < kWidth; x += kLanes) {
    auto sums = Filter::mul(weights, 0, window(above, x), 0);
    sums = Filter::mac(sums, weights, kPoints, window(row, x), 0);
    sums = Filter::mac(sums, weights, 2 * kPoints, window(below, x), 0);
    aie::store_v(out + x, sums.to_vector<uint8>(kFractionBits));
  }
}
