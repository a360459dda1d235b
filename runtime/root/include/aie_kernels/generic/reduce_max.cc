// The largest of n elements, and the larger of two such results.
#include "../common/vectors.h"

using namespace aie_kernels;

#define MAXIMA(suffix, T)                                                                          \
  extern "C" void reduce_max_vector##suffix(const T *in, T *out, int32_t n) {                      \
    const Call call;                                                                               \
    *out = largestOf(n, in);                                                                       \
  }                                                                                                \
  extern "C" void reduce_max_scalar##suffix(const T *in, T *out, int32_t n) {                      \
    const Call call;                                                                               \
    T largest = in[0];                                                                             \
    for (int at = 1; at < n; ++at)                                                                 \
      largest = in[at] > largest ? in[at] : largest;                                               \
    *out = largest;                                                                                \
  }                                                                                                \
  extern "C" void compute_max##suffix(const T *a, const T *b, T *out) {                            \
    const Call call;                                                                               \
    *out = *b > *a ? *b : *a;                                                                      \
  }

MAXIMA(, int32_t)
MAXIMA(_bfloat16, bfloat16)
#undef MAXIMA
