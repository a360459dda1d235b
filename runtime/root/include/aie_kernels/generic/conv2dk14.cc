// A convolution of square patches that do not overlap, as at the start of a vision transformer.
// With P patches of K elements, the input is [P/8][K/8][8 p][8 k], the weights are [O/8][K][8 o],
// and the output is [O/8][P][8].
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void conv2dk14_i8(const uint8_t *in, const int8_t *weights, int8_t *out, int32_t width,
                             int32_t inputs, int32_t outputs, int32_t side, int32_t shift) {
  const Call call(Rounding::symmetric_inf, Saturation::saturate);
  const int elements = side * side * inputs;
  Row(out, width / side, outputs).fill([&](int group, int patch) {
    const Row patches(in + patch * elements, kBlockPixels, elements);
    return pointwise(patches, weights, group, 0).to_vector<int8_t>(shift);
  });
}
