// The brightness of n pixels, by the weights of ITU-R BT.601.
#include "../common/colours.h"

using namespace aie_kernels;

extern "C" void rgba2grayLine(const uint8_t *in, uint8_t *out, int32_t n) {
  const Call call(Rounding::positive_inf, Saturation::saturate);
  const auto brightness = [](const Channel &red, const Channel &green, const Channel &blue) {
    const auto sums = aie::mac(aie::mul(red, int16_t(9798)), green, int16_t(19235));
    return aie::mac(sums, blue, int16_t(3736)).to_vector<uint8_t>(15);
  };
  mapColours(n, out, brightness, in);
}
