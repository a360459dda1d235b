// z = a x + y, for n elements of bfloat16.
#include "../common/floats.h"

using namespace aie_kernels;

#ifndef SCALAR_ONLY
extern "C" void saxpy(const bfloat16 *x, const bfloat16 *y, float a, bfloat16 *z, int32_t n) {
  const Call call;
  const Split<kFloatLanes> factor = split(a);
  const auto axpy = [&](const Bfloats<> &xs, const Bfloats<> &ys) {
    // The low part may be 0 or of the other sign, and would make a NaN of an infinity.
    const Floats<> small = aie::mul(factor.low, limited(xs, -0x1.FEp127F, 0x1.FEp127F));
    return narrow(aie::add(aie::mac(small, factor.high, xs), widen(ys)));
  };
  mapVectors<kFloatLanes>(n, z, axpy, x, y);
}
#endif

#ifndef VECTORIZED_ONLY
extern "C" void saxpy_scalar(const bfloat16 *x, const bfloat16 *y, float a, bfloat16 *z,
                             int32_t n) {
  const Call call;
  for (int at = 0; at < n; ++at)
    z[at] = bfloat16(a * float(x[at]) + float(y[at]));
}
#endif
