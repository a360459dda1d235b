// The dense shapes of AIE2 and AIE2P. The signs of the factors take turns among them.
#include "harness.h"

template <unsigned M, unsigned K, unsigned N, typename A, typename B>
void checkShape() {
  const auto a = randomFactors<A, M * K>();
  const auto b = randomFactors<B, K * N>();
  aie::mmul<M, K, N, A, B> product;
  product.mul(a, b);
  EXPECT_LANES(product.to_accum(), dotProduct<decltype(product.to_accum())>(a, b, K, N, i));
}

void checkAll() {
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
