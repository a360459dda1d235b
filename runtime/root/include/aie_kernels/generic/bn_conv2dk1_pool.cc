// A 1 x 1 convolution with ReLU, and each channel's mean over a square image. A call adds row y to
// `out`, for the `part` of the channels whose weights it is given. The last row leaves the means
// there, and zeros up to `padded`.
#include "../common/convolution.h"

using namespace aie_kernels;

/// Rounds as MobileNet's published results need: to even if the first decimal is 5.
static int meanOf(int sum, int count) {
  const int tenths = 10 * sum / count, whole = tenths / 10, decimal = tenths % 10;
  return whole + (decimal == 5 ? whole % 2 : decimal > 5);
}

template <unsigned N>
__aie_inline static inline aie::vector<uint16_t, kGroup>
addPixels(const aie::vector<uint16_t, N> &v) {
  if constexpr (N == kGroup)
    return v;
  else
    return addPixels(aie::add(v.template extract<N / 2>(0), v.template extract<N / 2>(1)));
}

extern "C" void conv2dk1_xy_pool_fused_relu_large_padded_i8_ui8(
    const int8_t *in, const int8_t *weights, uint16_t *out, int32_t width, int32_t inputs,
    int32_t outputs, int32_t padded, int32_t shift, int32_t y, int32_t parts, int32_t part) {
  const Call call(Rounding::conv_even, Saturation::saturate);
  const Row row(in, width, inputs);
  const int groups = outputs / parts / kGroup;
  const bool isLast = y == width - 1;
  for (int group = 0; group < groups; ++group) {
    uint16_t *to = out + (part * groups + group) * kGroup;
    auto sums = y == 0 ? aie::zeros<uint16_t, kGroup>() : aie::load_v<kGroup>(to);
    for (int x = 0; x < width; x += kBlockPixels) {
      const Block<uint8_t> block = pointwise(row, weights, group, x).to_vector<uint8_t>(shift);
      sums = aie::add(sums, addPixels(only(insideRow(x, width), block).unpack()));
    }
    aie::store_v(to, sums);
    for (int channel = 0; isLast && channel < kGroup; ++channel)
      to[channel] = uint16_t(meanOf(sums.get(channel), width * width));
  }
  for (int channel = outputs; isLast && part == parts - 1 && channel < padded; ++channel)
    out[channel] = 0;
}
