// The hue of n pixels, with 255 steps to the circle. Grey has hue 0.
#include "../common/colours.h"

using namespace aie_kernels;

/// Rounds towards zero. The quotient's magnitude is below 128, so long division takes seven steps.
__aie_inline static inline Channel divide(const Channel &dividend, const Channel &divisor) {
  Channel rest = aie::abs(dividend), quotient = aie::zeros<int16_t, kLinePixels>();
  unrolled<7>([&](unsigned step) __aie_inline {
    const Channel part = aie::upshift(divisor, 6 - step);
    const auto fits = aie::ge(rest, part);
    rest = aie::select(rest, aie::sub(rest, part), fits);
    quotient = aie::select(quotient, aie::add(quotient, int16_t(64 >> step)), fits);
  });
  return aie::select(quotient, aie::neg(quotient), aie::lt(dividend, int16_t(0)));
}

extern "C" void rgba2hueLine(const uint8_t *in, uint8_t *out, int32_t n) {
  // A sixth of the circle, in half steps.
  constexpr int16_t kSixth = 85;
  const Call call(Rounding::floor);
  const auto hue = [](const Channel &red, const Channel &green, const Channel &blue) {
    const Channel most = aie::max(aie::max(red, green), blue);
    const Channel range = aie::sub(most, aie::min(aie::min(red, green), blue));
    const auto isRed = aie::eq(red, most), isGreen = aie::eq(green, most);
    const Channel lean =
        aie::select(aie::select(aie::sub(red, green), aie::sub(blue, red), isGreen),
                    aie::sub(green, blue), isRed);
    const Channel start = aie::select(
        aie::select(int16_t(4 * kSixth), int16_t(2 * kSixth), isGreen), int16_t(0), isRed);
    const Channel turn =
        divide(aie::mul(lean, int16_t(kSixth)).to_vector<int16_t>(), aie::max(range, int16_t(1)));
    const Channel steps = aie::downshift(aie::add(aie::add(start, turn), int16_t(1)), 1);
    return aie::filter_even(steps.cast_to<uint8_t>());
  };
  mapColours(n, out, hue, in);
}
