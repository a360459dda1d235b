// A depthwise 3 x 3 convolution of -DSTRIDE 1 or 2, with ReLU. -DKERNEL_NAME names it.
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void KERNEL_NAME(const uint8_t *above, const uint8_t *row, const uint8_t *below,
                            const int8_t *weights, uint8_t *out, int32_t width,
                            int32_t /*inputs to a channel*/, int32_t channels,
                            int32_t /*kernel width*/, int32_t /*kernel height*/, int32_t edge,
                            int32_t shift, int32_t firstChannel) {
  const Call call(Rounding::conv_even, Saturation::saturate);
  const Window<uint8_t, STRIDE> window{{above, row, below}, width, channels, edge};
  window.convolveDepthwise(weights, out, channels, shift, firstChannel);
}
