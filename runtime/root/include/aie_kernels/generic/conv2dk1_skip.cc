// A 1 x 1 convolution of an input in two halves, plus a skip, with ReLU.
#include "../common/activations.inc"
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void FOR_ACTIVATION(conv2dk1_skip)(const uint8_t *low, const uint8_t *high,
                                              const int8_t *weights, uint8_t *out,
                                              const ACTIVATION *skip, int32_t width, int32_t inputs,
                                              int32_t outputs, int32_t shift, int32_t skipShift) {
  const Call call(Rounding::positive_inf, Saturation::saturate);
  const Row lowRow(low, width, inputs / 2), highRow(high, width, inputs / 2);
  const Row skipRow(skip, width, outputs);
  Row(out, width, outputs).fill([&](int group, int x) {
    return withSkip<uint8_t>(pointwise(lowRow, highRow, weights, group, x), shift,
                             skipRow.load(group, x), skipShift);
  });
}
