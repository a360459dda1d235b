// A 3 x 3 filter over lines of n bytes, whose first and last pixels repeat. A weight of 4096 is 1,
// and only its high byte counts.
#include "../common/vectors.h"

using namespace aie_kernels;

extern "C" void filter2dLine(const uint8_t *above, const uint8_t *line, const uint8_t *below,
                             uint8_t *out, int32_t n, const int16_t *weights) {
  constexpr int kN = kLanes<uint8_t>;
  const Call call(Rounding::floor, Saturation::saturate);
  for (int x = 0; x < n; x += kN) {
    aie::accum<acc32, kN> sums = aie::zeros<acc32, kN>();
    const auto add = [&](const uint8_t *row, const int16_t *taps) __aie_inline {
      const uint8_t before = row[x > 0 ? x - 1 : 0], after = row[x + kN < n ? x + kN : n - 1];
      const auto middle = loadUpTo<kN>(row + x, n - x, after);
      const auto left = aie::shuffle_up_fill(middle, aie::broadcast<uint8_t, kN>(before), 1);
      const auto right = aie::shuffle_down_fill(middle, aie::broadcast<uint8_t, kN>(after), 1);
      sums = aie::mac(sums, left, int8_t(taps[0] >> 8));
      sums = aie::mac(sums, middle, int8_t(taps[1] >> 8));
      sums = aie::mac(sums, right, int8_t(taps[2] >> 8));
    };
    add(above, weights);
    add(line, weights + 3);
    add(below, weights + 6);
    storeUpTo(out + x, sums.to_vector<uint8_t>(4), n - x);
  }
}
