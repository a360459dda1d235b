// c += a b, for a matrix of int16 with DIM_M rows and a vector of DIM_K. The sums wrap.
#include "../common/companion.inc"
#include "../common/sizes.h"
#include "../common/vectors.h"

using namespace aie_kernels;

#ifndef SCALAR_ONLY
/// `a` is [K/2][M][2], the transpose that a DMA can make of words.
extern "C" void matvec_vectorized_i16_i32(const int16_t *a, const int16_t *b, int32_t *c) {
  static_assert(DIM_K % 2 == 0, "DIM_K must be even");
  constexpr unsigned kRows = kLanes<int32_t>;
  const Call call;
  for (int row = 0; row < DIM_M; row += kRows) {
    aie::accum<acc32, kRows> sums;
    sums.from_vector(loadUpTo<kRows>(c + row, DIM_M - row));
    for (int step = 0; step < DIM_K; step += 2) {
      const auto pairs = loadUpTo<2 * kRows>(a + step * DIM_M + 2 * row, 2 * (DIM_M - row));
      sums = aie::mac(sums, aie::filter_even(pairs), b[step]);
      sums = aie::mac(sums, aie::filter_odd(pairs), b[step + 1]);
    }
    storeUpTo(c + row, sums.to_vector<int32_t>(), DIM_M - row);
  }
}

AIE_KERNELS_COMPANION(zero_vectorized_, i32, (int32_t *c), fillWithZeros(DIM_M, c))
#endif

#ifndef VECTORIZED_ONLY
extern "C" void matvec_scalar_i16_i32(const int16_t *a, const int16_t *b, int32_t *c) {
  const Call call;
  for (int row = 0; row < DIM_M; ++row) {
    uint32_t sum = c[row];
    for (int step = 0; step < DIM_K; ++step)
      sum += a[row * DIM_K + step] * b[step];
    c[row] = int32_t(sum);
  }
}

AIE_KERNELS_COMPANION(zero_scalar_, i32, (int32_t *c), fillWithZerosInTurn(DIM_M, c))
#endif
