// x where that is positive, and alpha x elsewhere.
#include "../common/floats.h"

using namespace aie_kernels;

extern "C" void leaky_relu_bf16(const bfloat16 *in, bfloat16 *out, int32_t n, bfloat16 alpha) {
  const Call call;
  const auto leak = [alpha](const Bfloats<> &x) {
    return aie::select(narrow(aie::mul(x, alpha)), x, aie::gt(x, bfloat16(0.0F)));
  };
  mapNumbers(n, out, leak, in);
}
