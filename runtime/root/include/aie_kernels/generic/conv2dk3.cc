// A 3 x 3 convolution with ReLU.
#include "../common/activations.inc"
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void FOR_ACTIVATION(conv2dk3)(const ACTIVATION *above, const ACTIVATION *row,
                                         const ACTIVATION *below, const int8_t *weights,
                                         uint8_t *out, int32_t width, int32_t inputs,
                                         int32_t outputs, int32_t /*kernel width*/,
                                         int32_t /*kernel height*/, int32_t edge, int32_t shift,
                                         int32_t firstChannel) {
  const Call call(Rounding::positive_inf, Saturation::saturate);
  const Window<ACTIVATION, 1> window{{above, row, below}, width, inputs, edge};
  window.convolve(weights, out, outputs, shift, firstChannel);
}
