// tanh x.
#include "../common/floats.h"

using namespace aie_kernels;

extern "C" void tanh_bf16(const bfloat16 *in, bfloat16 *out, int32_t n) {
  const Call call;
  mapNumbers(n, out, [](const Bfloats<> &x) { return hyperbolicTangent(x); }, in);
}
