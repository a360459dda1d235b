// The 1 x 1 convolution that ends a bottleneck.
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void conv2dk1_ui8_i8(const uint8_t *in, const int8_t *weights, int8_t *out,
                                int32_t width, int32_t inputs, int32_t outputs, int32_t shift) {
  const Call call(Rounding::conv_even, Saturation::saturate);
  convolvePointwise(in, weights, out, width, inputs, outputs, shift);
}
