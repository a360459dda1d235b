// 1 / (1 + e^-x).
#include "../common/floats.h"

using namespace aie_kernels;

extern "C" void sigmoid_bf16(const bfloat16 *in, bfloat16 *out, int32_t n) {
  const Call call;
  mapNumbers(n, out, [](const Bfloats<> &x) { return narrow(logistic(widen(x))); }, in);
}
