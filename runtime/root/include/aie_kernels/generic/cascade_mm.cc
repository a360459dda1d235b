// c += a b in plain rows, where each core of a cascade has one part of K. The first puts its sums,
// the next ones add theirs, and the last adds all to c. "scalar" in the names stands for the
// layout.
#include "../common/cascade.h"
#include "../common/companion.inc"
#include "../common/sizes.h"
#include "../common/vectors.h"

using namespace aie_kernels;

template <bool Gets, bool Puts, typename In, typename Out>
static void multiplyInCascade(const In *a, const In *b, Out *c) {
  using Tag = std::conditional_t<std::is_integral_v<In>, acc32, accfloat>;
  constexpr unsigned kN = kCascadeLanes;
  for (int row = 0; row < DIM_M; ++row)
    for (int column = 0; column < DIM_N; column += kN) {
      const int left = DIM_N - column;
      aie::accum<Tag, kN> sums = aie::zeros<Tag, kN>();
      for (int step = 0; step < DIM_K; ++step)
        sums = aie::mac(sums, loadUpTo<kN>(b + step * DIM_N + column, left), a[row * DIM_K + step]);
      if constexpr (Gets)
        sums = aie::add(sums, getSums<Tag, kN>());
      if constexpr (Puts) {
        putSums(sums);
      } else {
        Out *to = c + row * DIM_N + column;
        aie::accum<Tag, kN> before;
        before.from_vector(loadUpTo<kN>(to, left));
        storeUpTo(to, aie::add(sums, before).template to_vector<Out>(), left);
      }
    }
}

#define PRODUCT(types, In, Out)                                                                    \
  extern "C" void matmul_scalar_cascade_get_only_##types(const In *a, const In *b, Out *c) {       \
    const Call call;                                                                               \
    multiplyInCascade<true, false>(a, b, c);                                                       \
  }                                                                                                \
  AIE_KERNELS_COMPANION(matmul_scalar_cascade_put_only_, types,                                    \
                        (const In *a, const In *b, Out *c),                                        \
                        multiplyInCascade<false, true>(a, b, c))                                   \
  AIE_KERNELS_COMPANION(matmul_scalar_cascade_put_get_, types, (const In *a, const In *b, Out *c), \
                        multiplyInCascade<true, true>(a, b, c))
#define RESULT(type, Out)                                                                          \
  AIE_KERNELS_COMPANION(zero_scalar_, type, (Out * c), fillWithZeros(DIM_M *DIM_N, c))
#include "../common/each_product.inc"
