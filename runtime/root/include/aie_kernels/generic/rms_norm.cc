// x / sqrt(mean(x^2) + epsilon), for n elements. With -DGIVEN_EPSILON the caller passes epsilon.
#include "../common/floats.h"

using namespace aie_kernels;

static void divideByRootMeanSquare(const bfloat16 *in, bfloat16 *out, int n, float epsilon) {
  const Call call;
  const auto add = [](const Floats<> &sums, const Bfloats<> &x) { return aie::mac(sums, x, x); };
  const Floats<> squares = foldVectors<kFloatLanes>(n, in, bfloat16(0.0F), spread(0), add);
  const float meanSquare = aie::reduce_add(squares.to_vector<float>()) / float(n);
  const Split<kFloatLanes> scale = split(aie::invsqrt(meanSquare + epsilon));
  mapVectors<kFloatLanes>(
      n, out, [&](const Bfloats<> &x) { return narrow(product(scale, x)); }, in);
}

#ifdef GIVEN_EPSILON
extern "C" void rms_norm_eps(const bfloat16 *in, bfloat16 *out, int32_t n, float epsilon) {
  divideByRootMeanSquare(in, out, n, epsilon);
}
#else
extern "C" void rms_norm(const bfloat16 *in, bfloat16 *out, int32_t n) {
  divideByRootMeanSquare(in, out, n, 1e-5F);
}
#endif
