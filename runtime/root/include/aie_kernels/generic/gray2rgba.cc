// n opaque pixels of the given brightness.
#include "../common/colours.h"

using namespace aie_kernels;

extern "C" void gray2rgbaLine(const uint8_t *in, uint8_t *out, int32_t n) {
  const Call call;
  const auto zip = [](const auto &a, const auto &b, unsigned step) {
    const auto [first, second] = aie::interleave_zip(a, b, step);
    return aie::concat(first, second);
  };
  const auto pixels = [&](const aie::vector<uint8_t, kLinePixels> &gray) {
    const auto opaque = aie::broadcast<uint8_t, kLinePixels>(UINT8_MAX);
    return zip(zip(gray, gray, 1), zip(gray, opaque, 1), 2).cast_to<uint32_t>();
  };
  mapVectors<kLinePixels>(n, reinterpret_cast<uint32_t *>(out), pixels, in);
}
