// x w1 times silu(x w2), element by element.
#include "../common/floats.h"
#include "../common/sizes.h"

using namespace aie_kernels;

extern "C" void swiglu_bf16(const bfloat16 *x, const bfloat16 *w1, const bfloat16 *w2,
                            bfloat16 *out) {
  const Call call;
  const auto swiglu = [](const Bfloats<> &xs, const Bfloats<> &first, const Bfloats<> &second) {
    const Floats<> gate = aie::mul(xs, second);
    const Floats<> silu = product(split(gate), split(logistic(gate)));
    return narrow(product(split(aie::mul(xs, first)), split(silu)));
  };
  mapVectors<kFloatLanes>(TILE_SIZE, out, swiglu, x, w1, w2);
}
