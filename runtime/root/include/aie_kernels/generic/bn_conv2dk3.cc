// A 3 x 3 convolution of stride 2, with ReLU.
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void conv2dk3_stride2_i8(const int8_t *above, const int8_t *row, const int8_t *below,
                                    const int8_t *weights, uint8_t *out, int32_t width,
                                    int32_t inputs, int32_t outputs, int32_t /*kernel width*/,
                                    int32_t /*kernel height*/, int32_t edge, int32_t shift,
                                    int32_t firstChannel) {
  const Call call(Rounding::conv_even, Saturation::saturate);
  const Window<int8_t, 2> window{{above, row, below}, width, inputs, edge};
  window.convolve(weights, out, outputs, shift, firstChannel);
}
