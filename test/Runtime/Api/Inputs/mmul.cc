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

template <unsigned M, unsigned K, unsigned N, typename A, typename B>
void checkShape() {
  const auto a = randomFactors<A, M * K>();
  const auto b = randomFactors<B, K * N>();
  aie::mmul<M, K, N, A, B> product;
  product.mul(a, b);
  EXPECT_LANES(product.to_accum(), dotProduct<decltype(product.to_accum())>(a, b, K, N, i));
}

/// The dense shapes of AIE2 and AIE2P. The signs of the factors take turns among them.
void checkShapes() {
  checkShape<4, 16, 8, int8, int4>();
  checkShape<8, 16, 8, uint8, uint4>();
  checkShape<4, 32, 8, int8, int4>();
  checkShape<4, 16, 16, uint8, uint4>();

  checkShape<4, 8, 4, int8, int8>();
  checkShape<4, 16, 4, uint8, int8>();
  checkShape<8, 8, 4, int8, uint8>();
  checkShape<2, 8, 8, uint8, uint8>();
  checkShape<4, 8, 8, int8, int8>();
  checkShape<8, 8, 8, uint8, int8>();
  checkShape<1, 16, 8, int8, uint8>();
  checkShape<2, 16, 8, uint8, uint8>();
  checkShape<4, 16, 8, int8, int8>();

  checkShape<4, 4, 4, int16, int8>();
  checkShape<8, 4, 4, uint16, uint8>();
  checkShape<4, 8, 4, int16, uint8>();
  checkShape<4, 4, 8, int16, int8>();
  checkShape<8, 4, 8, uint16, uint8>();
  checkShape<2, 8, 8, int16, uint8>();
  checkShape<4, 8, 8, int16, int8>();
  checkShape<8, 2, 8, uint16, uint8>();

  checkShape<4, 4, 8, int8, int16>();
  checkShape<4, 4, 4, uint8, uint16>();

  checkShape<4, 4, 4, int16, int16>();
  checkShape<2, 4, 8, uint16, int16>();
  checkShape<4, 4, 8, uint16, uint16>();
  checkShape<4, 2, 8, int16, int16>();
  checkShape<8, 2, 8, uint16, int16>();
  checkShape<8, 1, 8, uint16, uint16>();

  checkShape<2, 4, 8, int32, int16>();
  checkShape<4, 4, 8, uint32, uint16>();
  checkShape<4, 4, 4, int32, int16>();
  checkShape<4, 2, 4, uint32, uint16>();
  checkShape<4, 1, 8, int32, int16>();
  checkShape<4, 2, 8, uint32, uint16>();

  checkShape<2, 4, 8, int16, int32>();
  checkShape<4, 4, 4, uint16, int32>();

  checkShape<4, 2, 4, int32, int32>();
  checkShape<4, 4, 4, uint32, uint32>();
  checkShape<8, 2, 4, int32, uint32>();
  checkShape<4, 1, 8, int32, int32>();
  checkShape<8, 1, 8, uint32, uint32>();

  checkShape<4, 8, 4, bfloat16, bfloat16>();
  checkShape<8, 8, 4, bfloat16, bfloat16>();
  checkShape<4, 16, 8, bfloat16, bfloat16>();
  checkShape<8, 8, 8, bfloat16, bfloat16>();
  checkShape<4, 8, 8, bfloat16, bfloat16>();

  checkShape<4, 8, 4, float, float>();
  checkShape<4, 1, 4, float, float>();
  checkShape<4, 1, 8, float, float>();
}

void checkAll() {
  checkShapes();
  checkMatrix<4, 16, 8, uint8, int4, acc32>();
  checkMatrix<4, 4, 4, int16, int16, acc64>();
  checkMatrix<4, 4, 8, int16, int16, acc32, acc32>();
  checkMatrix<8, 2, 8, int16, int16, acc32>();
  checkMatrix<4, 2, 4, int32, int32, acc64>();
  checkMatrix<4, 8, 4, bfloat16, bfloat16, accfloat>();
  checkMatrixSigns();
}
