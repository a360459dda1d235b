// e^x.
#include "../common/floats.h"
#include "../common/sizes.h"

using namespace aie_kernels;

extern "C" void exp_bf16_1024(const bfloat16 *in, bfloat16 *out) {
  const Call call;
  mapNumbers(TILE_SIZE, out, [](const Bfloats<> &x) { return narrow(exponential(x)); }, in);
}
