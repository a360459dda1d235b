// GELU in its tanh form: x (1 + tanh u) / 2, which is x / (1 + e^-2u).
#include "../common/floats.h"
#include "../common/sizes.h"

using namespace aie_kernels;

extern "C" void gelu_bf16(const bfloat16 *in, bfloat16 *out) {
  // 2u = x (kLinear + kCubic x^2).
  constexpr float kLinear = 2 * 0.7978845608F;
  static constexpr Factor kCubic = kLinear * 0.044715F;
  const Call call;
  const auto gelu = [](const Bfloats<> &x) {
    const Bfloats<> near = limited(x, -kGateLimit, kGateLimit);
    const Floats<> cubic = product(split(aie::mul(near, near)), split(kCubic));
    return gated(x, product(split(aie::add(cubic, spread(kLinear))), near));
  };
  mapNumbers(TILE_SIZE, out, gelu, in);
}
