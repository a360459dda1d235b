// As conv2dk1_skip, but the skip first passes a 1 x 1 convolution, whose weights follow the others.
#include "../common/activations.inc"
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void FOR_ACTIVATION(conv2dk1_skip_init)(const uint8_t *low, const uint8_t *high,
                                                   const int8_t *weights, uint8_t *out,
                                                   const ACTIVATION *skip, int32_t width,
                                                   int32_t inputs, int32_t outputs,
                                                   int32_t skipInputs, int32_t shift,
                                                   int32_t skipShift, int32_t skipInputShift) {
  const Call call(Rounding::positive_inf, Saturation::saturate);
  const Row lowRow(low, width, inputs / 2), highRow(high, width, inputs / 2);
  const Row skipRow(skip, width, skipInputs);
  Row(out, width, outputs).fill([&](int group, int x) {
    const Block<int8_t> skipped =
        pointwise(skipRow, weights + inputs * outputs, group, x).to_vector<int8_t>(skipInputShift);
    return withSkip<uint8_t>(pointwise(lowRow, highRow, weights, group, x), shift, skipped,
                             skipShift);
  });
}
