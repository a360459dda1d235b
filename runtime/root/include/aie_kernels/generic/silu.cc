// x / (1 + e^-x).
#include "../common/floats.h"
#include "../common/sizes.h"

using namespace aie_kernels;

extern "C" void silu_bf16(const bfloat16 *in, bfloat16 *out) {
  const Call call;
  mapNumbers(TILE_SIZE, out, [](const Bfloats<> &x) { return gated(x, widen(x)); }, in);
}
