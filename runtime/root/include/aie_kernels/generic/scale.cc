// n elements of -DBIT_WIDTH bits, times a factor. The products wrap.
#include "../common/sizes.h"
#include "../common/vectors.h"

using namespace aie_kernels;

#ifndef SCALAR_ONLY
extern "C" void vector_scalar_mul_vector(const Element<BIT_WIDTH> *in, Element<BIT_WIDTH> *out,
                                         const int32_t *factor, int32_t n) {
  using T = Element<BIT_WIDTH>;
  const Call call;
  const T by = T(*factor);
  mapVectors<kLanes<T>>(
      n, out, [by](const auto &x) { return aie::mul(x, by).template to_vector<T>(); }, in);
}
#endif

#ifndef VECTORIZED_ONLY
extern "C" void vector_scalar_mul_scalar(const Element<BIT_WIDTH> *in, Element<BIT_WIDTH> *out,
                                         const int32_t *factor, int32_t n) {
  const Call call;
  const uint32_t by = *factor;
  for (int at = 0; at < n; ++at)
    out[at] = Element<BIT_WIDTH>(in[at] * by);
}
#endif
