// The least of n integers.
#include "../common/vectors.h"

using namespace aie_kernels;

#ifndef SCALAR_ONLY
extern "C" void reduce_min_vector(const int32_t *in, int32_t *out, int32_t n) {
  constexpr unsigned kN = kLanes<int32_t>;
  const Call call;
  const auto less = [](const auto &a, const auto &b) { return aie::min(a, b); };
  *out = aie::reduce_min(foldVectors<kN>(n, in, in[0], aie::broadcast<int32_t, kN>(in[0]), less));
}
#endif

#ifndef VECTORIZED_ONLY
extern "C" void reduce_min_scalar(const int32_t *in, int32_t *out, int32_t n) {
  const Call call;
  int32_t least = in[0];
  for (int at = 1; at < n; ++at)
    least = in[at] < least ? in[at] : least;
  *out = least;
}
#endif
