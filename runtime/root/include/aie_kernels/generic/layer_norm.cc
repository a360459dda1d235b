// (x - mean) / sqrt(variance + 1e-5), for n elements.
#include "../common/floats.h"

using namespace aie_kernels;

extern "C" void layer_norm(const bfloat16 *in, bfloat16 *out, int32_t n) {
  const Call call;
  const float mean = sumOf(n, in) / float(n);
  // Squares are taken around the nearest bfloat16, since that can fill up the last vector.
  const bfloat16 centre = bfloat16(mean);
  const auto add = [centres = spread(float(centre))](const Floats<> &sums, const Bfloats<> &x) {
    const Split<kFloatLanes> distance = split(aie::sub(widen(x), centres));
    return aie::add(sums, product(distance, distance));
  };
  const Floats<> squares = foldVectors<kFloatLanes>(n, in, centre, spread(0), add);
  const float offset = mean - float(centre);
  const float variance = aie::reduce_add(squares.to_vector<float>()) / float(n) - offset * offset;
  const Split<kFloatLanes> scale = split(aie::invsqrt((variance < 0 ? 0 : variance) + 1e-5F));
  const auto normalise = [&](const Bfloats<> &x) {
    return narrow(product(split(aie::sub(widen(x), spread(mean))), scale));
  };
  mapVectors<kFloatLanes>(n, out, normalise, in);
}
