// The 1 x 1 convolution that ends a bottleneck, plus its skip. -DKERNEL_NAME names it.
#include "../common/activations.inc"
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void KERNEL_NAME(const uint8_t *in, const int8_t *weights, int8_t *out,
                            const ACTIVATION *skip, int32_t width, int32_t inputs, int32_t outputs,
                            int32_t shift, int32_t skipShift) {
  const Call call(Rounding::conv_even, Saturation::saturate);
  const Row row(in, width, inputs);
  const Row skipRow(skip, width, outputs);
  Row(out, width, outputs).fill([&](int group, int x) {
    return withSkip<int8_t>(pointwise(row, weights, group, x), shift, skipRow.load(group, x),
                            skipShift);
  });
}
