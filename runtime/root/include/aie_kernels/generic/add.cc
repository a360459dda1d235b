// The sum of two arrays of bfloat16, element by element.
#include "../common/floats.h"
#include "../common/sizes.h"

using namespace aie_kernels;

#ifndef SCALAR_ONLY
extern "C" void eltwise_add_bf16_vector(const bfloat16 *a, const bfloat16 *b, bfloat16 *out) {
  const Call call;
  const auto add = [](const Bfloats<> &x, const Bfloats<> &y) {
    return narrow(aie::add(widen(x), widen(y)));
  };
  mapVectors<kFloatLanes>(TILE_SIZE, out, add, a, b);
}
#endif

#ifndef VECTORIZED_ONLY
extern "C" void eltwise_add_bf16_scalar(const bfloat16 *a, const bfloat16 *b, bfloat16 *out) {
  const Call call;
  for (int at = 0; at < TILE_SIZE; ++at)
    out[at] = bfloat16(float(a[at]) + float(b[at]));
}
#endif
