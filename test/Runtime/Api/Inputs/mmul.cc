#include "harness.h"

template <unsigned M, unsigned K, unsigned N, typename A, typename B, typename Tag,
          typename Wanted = accauto>
void checkMatrix() {
  using Product = aie::mmul<M, K, N, A, B, Wanted>;
  using Sums = aie::accum<Tag, M * N>;
  using Out = std::conditional_t<kIsFloat<A>, float, int32>;
  static_assert(std::is_same_v<typename Product::accum_type, Sums>);
  const auto a = randomFactors<A, M * K>();
  const auto b = randomFactors<B, K * N>();
  const auto start = randomFactors<Out, M * N>();
  const auto plusRow = [&](Exact sum, unsigned i) { return dotProduct<Sums>(a, b, K, N, i, sum); };
  Product product(start);
  product.mac(a, b);
  EXPECT_LANES(product.to_accum(), plusRow(start[i], i));
  product.mul(a, b);
  EXPECT_LANES(product.to_accum(), plusRow(0, i));
  if constexpr (!kIsFloat<A>) {
    EXPECT_LANES(aie::to_vector<int16>(product, 5), saturated<int16>(rounded(plusRow(0, i) / 32)));
    EXPECT_LANES(product.template to_vector_sign<int8>(false),
                 as<int8>(saturated<uint8>(plusRow(0, i))));
  }
  product.mac(aie::op_neg(a, true), b);
  EXPECT_LANES(product.to_accum(), 0);
}

void checkMatrixSigns() {
  const auto a = randomVector<int8, 32>();
  const auto b = randomVector<uint4, 64>();
  aie::mmul<4, 8, 8, int8, uint4> chosen;
  aie::mmul<4, 8, 8, uint8, int4> fixed;
  chosen.mul(aie::op_sign(a, false), aie::op_sign(b, true));
  fixed.mul(a.cast_to<uint8>(), b.cast_to<int4>());
  EXPECT_LANES(chosen.to_accum(), laneOf(fixed.to_accum(), i));
}

void checkAll() {
  checkMatrix<4, 16, 8, uint8, int4, acc32>();
  checkMatrix<4, 4, 4, int16, int16, acc64>();
  checkMatrix<4, 4, 8, int16, int16, acc32, acc32>();
  checkMatrix<8, 2, 8, int16, int16, acc32>();
  checkMatrix<4, 2, 4, int32, int32, acc64>();
  checkMatrix<4, 8, 4, bfloat16, bfloat16, accfloat>();
  checkMatrixSigns();
}
