// The sum of n integers, which wraps.
#include "../common/vectors.h"

using namespace aie_kernels;

#ifndef SCALAR_ONLY
extern "C" void reduce_add_vector(const int32_t *in, int32_t *out, int32_t n) {
  constexpr unsigned kN = kLanes<int32_t>;
  const Call call;
  const auto add = [](const auto &a, const auto &b) { return aie::add(a, b); };
  *out = aie::reduce_add(foldVectors<kN>(n, in, int32_t(0), aie::zeros<int32_t, kN>(), add));
}
#endif

#ifndef VECTORIZED_ONLY
extern "C" void reduce_add_scalar(const int32_t *in, int32_t *out, int32_t n) {
  const Call call;
  uint32_t sum = 0;
  for (int at = 0; at < n; ++at)
    sum += in[at];
  *out = int32_t(sum);
}
#endif
