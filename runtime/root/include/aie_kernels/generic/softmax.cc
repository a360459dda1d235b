// e^x over its sum, for n elements.
#include "../common/floats.h"

using namespace aie_kernels;

extern "C" void softmax_bf16(const bfloat16 *in, bfloat16 *out, int32_t n) {
  const Call call;
  const Floats<> largest = spread(float(largestOf(n, in)));
  mapNumbers(
      n, out, [&](const Bfloats<> &x) { return narrow(decay(aie::sub(widen(x), largest))); }, in);
  const Split<kFloatLanes> share = split(1 / sumOf(n, out));
  mapVectors<kFloatLanes>(
      n, out, [&](const Bfloats<> &x) { return narrow(product(share, x)); }, out);
}
