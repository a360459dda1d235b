// max(x, 0).
#include "../common/floats.h"
#include "../common/sizes.h"

using namespace aie_kernels;

extern "C" void bf16_relu(const bfloat16 *in, bfloat16 *out) {
  const Call call;
  mapNumbers(TILE_SIZE, out, [](const Bfloats<> &x) { return aie::max(x, bfloat16(0.0F)); }, in);
}
