// A 1 x 1 convolution with ReLU.
#include "../common/activations.inc"
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void FOR_ACTIVATION(conv2dk1)(const ACTIVATION *in, const int8_t *weights, uint8_t *out,
                                         int32_t width, int32_t inputs, int32_t outputs,
                                         int32_t shift) {
  const Call call(Rounding::positive_inf, Saturation::saturate);
  convolvePointwise(in, weights, out, width, inputs, outputs, shift);
}
