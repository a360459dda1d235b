// A 1 x 1 convolution without ReLU.
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void conv2dk1_i8(const int8_t *in, const int8_t *weights, int8_t *out, int32_t width,
                            int32_t inputs, int32_t outputs, int32_t shift) {
  const Call call(Rounding::symmetric_inf, Saturation::saturate);
  convolvePointwise(in, weights, out, width, inputs, outputs, shift);
}
