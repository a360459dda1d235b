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
  product.mac(a, b);
  EXPECT_LANES(product.to_accum(), plusRow(plusRow(0, i), i));
}

/// Of a product of bytes and their halves.
constexpr unsigned kColumns = __AIE_ARCH__ == 20 ? 8 : 16;

void checkMatrixSigns() {
  const auto a = randomVector<int8, 64>();
  const auto b = randomVector<uint4, 16 * kColumns>();
  aie::mmul<4, 16, kColumns, int8, uint4> chosen;
  aie::mmul<4, 16, kColumns, uint8, int4> fixed;
  chosen.mul(aie::op_sign(a, false), aie::op_sign(b, true));
  fixed.mul(a.cast_to<uint8>(), b.cast_to<int4>());
  EXPECT_LANES(chosen.to_accum(), laneOf(fixed.to_accum(), i));
}

template <unsigned M, unsigned K, unsigned N, typename A, typename B, unsigned SumBits>
void checkShape() {
  const auto a = randomFactors<A, M * K>();
  const auto b = randomFactors<B, K * N>();
  aie::mmul<M, K, N, A, B> product;
  static_assert(decltype(product)::accum_type::accum_bits() == SumBits);
  product.mul(a, b);
  EXPECT_LANES(product.to_accum(), dotProduct<decltype(product.to_accum())>(a, b, K, N, i));
}

/// The dense shapes of AIE2P, and those that only AIE2 has. The signs of the factors take turns among them.
void checkShapes() {
#if __AIE_ARCH__ == 20
  checkShape<4, 16, 8, int8, int4, 32>();
  checkShape<8, 16, 8, uint8, int4, 32>();
  checkShape<4, 32, 8, int8, uint4, 32>();
  checkShape<4, 8, 4, uint8, uint8, 32>();
  checkShape<4, 16, 4, int8, int8, 32>();
  checkShape<8, 8, 4, uint8, int8, 32>();
  checkShape<1, 16, 8, int8, uint8, 32>();
  checkShape<2, 16, 8, uint8, uint8, 32>();
  checkShape<4, 4, 4, int16, int8, 32>();
  checkShape<8, 4, 4, uint16, int8, 32>();
  checkShape<4, 8, 4, int16, uint8, 64>();
  checkShape<2, 8, 8, uint16, uint8, 64>();
  checkShape<4, 4, 4, int8, int16, 64>();
  checkShape<4, 4, 4, uint16, int16, 64>();
  checkShape<4, 4, 4, int32, uint16, 64>();
  checkShape<4, 2, 4, uint32, uint16, 64>();
  checkShape<2, 4, 8, int16, int32, 64>();
  checkShape<4, 4, 4, uint16, int32, 64>();
  checkShape<4, 2, 4, int32, uint32, 64>();
  checkShape<8, 2, 4, uint32, uint32, 64>();
#else
  checkShape<4, 16, 16, int8, int4, 32>();
  checkShape<2, 8, 8, uint8, int8, 32>();
  checkShape<4, 8, 8, int8, uint8, 32>();
  checkShape<8, 8, 8, uint8, uint8, 32>();
  checkShape<4, 16, 8, int8, int8, 32>();
  checkShape<4, 4, 8, uint16, int8, 32>();
  checkShape<8, 4, 8, int16, uint8, 32>();
  checkShape<4, 8, 8, uint16, uint8, 64>();
  checkShape<8, 2, 8, int8, int16, 32>();
  checkShape<4, 4, 8, uint8, int16, 64>();
  checkShape<2, 4, 8, int16, uint16, 64>();
  checkShape<4, 4, 8, uint16, uint16, 64>();
  checkShape<4, 2, 8, int16, int16, 32>();
  checkShape<8, 2, 8, uint16, int16, 32>();
  checkShape<8, 1, 8, int16, uint16, 32>();
  checkShape<2, 4, 8, uint32, uint16, 64>();
  checkShape<4, 4, 8, int32, int16, 64>();
  checkShape<4, 1, 8, uint32, int16, 64>();
  checkShape<4, 2, 8, int32, uint16, 64>();
  checkShape<4, 4, 8, uint16, uint32, 64>();
  checkShape<4, 4, 4, int32, int32, 64>();
  checkShape<4, 1, 8, uint32, int32, 64>();
  checkShape<4, 2, 8, int32, uint32, 64>();
  checkShape<8, 2, 8, uint32, uint32, 64>();
  checkShape<4, 4, 8, int32, int32, 64>();
  checkShape<4, 8, 4, bfloat16, bfloat16, 32>();
  checkShape<8, 8, 4, bfloat16, bfloat16, 32>();
  checkShape<8, 1, 8, bfloat16, bfloat16, 32>();
  checkShape<8, 8, 8, bfloat16, bfloat16, 32>();
  checkShape<4, 8, 8, bfloat16, bfloat16, 32>();
  checkShape<4, 8, 4, float, float, 32>();
  checkShape<4, 1, 4, float, float, 32>();
  checkShape<4, 1, 8, float, float, 32>();
#endif
}

void checkAll() {
  checkShapes();
  checkMatrix<4, 16, kColumns, uint8, int4, acc32>();
  checkMatrix<2, 4, 8, int16, int16, acc64>();
  checkMatrix<4, 4, 8, int16, int16, acc64, acc32>();
  checkMatrix<8, 2, 8, int16, int16, acc32>();
  checkMatrix<4, 4, 4, int32, int32, acc64>();
  checkMatrix<4, 8, 4, bfloat16, bfloat16, accfloat>();
  checkMatrixSigns();
}
