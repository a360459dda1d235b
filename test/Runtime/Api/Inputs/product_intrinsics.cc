#include "harness.h"

/// `wanted` is the sum of products in lane i, from the operands a and b.
#define CHECK_MODE(NAME, A, LANES_A, B, LANES_B, wanted)                                           \
  do {                                                                                             \
    const auto a = randomFactors<A, LANES_A>();                                                    \
    const auto b = randomFactors<B, LANES_B>();                                                    \
    const aie::accum products = mul_##NAME(a, b);                                                  \
    using Sums = std::remove_const_t<decltype(products)>;                                          \
    EXPECT_LANES(products, wanted);                                                                \
  } while (0)
#define CHECK_MATRICES(M, K, N, A, LANES_A, B, LANES_B)                                            \
  CHECK_MODE(M##x##K##_##K##x##N, A, LANES_A, B, LANES_B, dotProduct<Sums>(a, b, K, N, i))
#define CHECK_CHANNELS(NAME, A, B, LANES)                                                          \
  CHECK_MODE(NAME, A, LANES, B, LANES, channel<Sums>(a, b, i))

template <typename Sums, typename A, typename B>
Exact channel(const A &a, const B &b, unsigned i) {
  Exact sum = 0;
  for (; i < A::size(); i += Sums::size())
    sum = plusProduct<Sums>(sum, laneOf(a, i), laneOf(b, i));
  return sum;
}

/// All modes share these forms.
#define CHECK_FORMS(NAME, T, LANES)                                                                \
  do {                                                                                             \
    const auto a = randomFactors<T, LANES>(), b = randomFactors<T, LANES>();                       \
    const auto once = mul_##NAME(a, b);                                                            \
    EXPECT_LANES(negmul_##NAME(a.to_native(), b), -laneOf(once, i));                               \
    EXPECT_LANES(mac_##NAME(a, b, once), 2 * laneOf(once, i));                                     \
    EXPECT_LANES(msc_##NAME(a, b, neg(once)), -2 * laneOf(once, i));                               \
    EXPECT_LANES(mac_##NAME(a, 1, b, 1, once), 2 * laneOf(once, i));                               \
  } while (0)

/// A chosen sign overrides that of the type.
#define CHECK_SIGNS(NAME, A, LANES_A, B, LANES_B)                                                  \
  do {                                                                                             \
    const auto a = randomVector<A, LANES_A>();                                                     \
    const auto b = randomVector<u##B, LANES_B>();                                                  \
    const auto wanted = mul_##NAME(a.cast_to<u##A>(), b.cast_to<B>());                             \
    EXPECT_LANES(mul_##NAME(a, 0, b, 1), laneOf(wanted, i));                                       \
  } while (0)

#if __AIE_ARCH__ == 20
void checkAll() {
  CHECK_MATRICES(4, 16, 8, int8, 64, uint4, 128);
  CHECK_MATRICES(4, 8, 8, uint8, 64, int8, 64);
  CHECK_MATRICES(4, 4, 8, int16, 32, int8, 64);
  CHECK_MATRICES(2, 8, 8, uint16, 32, int8, 64);
  CHECK_MATRICES(4, 8, 4, int16, 32, uint8, 64);
  CHECK_MATRICES(4, 2, 8, int16, 32, int16, 32);
  CHECK_MATRICES(2, 4, 8, uint16, 32, uint16, 32);
  CHECK_MATRICES(4, 4, 4, int16, 32, int16, 32);
  CHECK_MATRICES(4, 2, 4, int32, 16, uint16, 32);
  CHECK_MATRICES(4, 8, 4, bfloat16, 32, bfloat16, 32);
  CHECK_CHANNELS(elem_32_2, int8, uint8, 64);
  CHECK_CHANNELS(elem_32, uint16, uint16, 32);
  CHECK_CHANNELS(elem_16_2, int16, int16, 32);
  CHECK_CHANNELS(elem_16_2, bfloat16, bfloat16, 32);
  CHECK_FORMS(elem_16_2, bfloat16, 32);
  CHECK_FORMS(4x4_4x4, int16, 32);
  CHECK_SIGNS(4x16_16x8, int8, 64, int4, 128);
  CHECK_SIGNS(4x2_2x4, int32, 16, int16, 32);
}
#else
// Integers must not pass for the bfloat16 of the same size.
template <typename V>
constexpr bool kHasMode = requires(V v) { mul_elem_32(v, v); };
static_assert(kHasMode<v32bfloat16> && !kHasMode<v32int16> && !kHasMode<aie::vector<int16, 32>>);

void checkAll() {
  CHECK_MATRICES(8, 8, 8, int8, 64, uint8, 64);
  CHECK_CHANNELS(elem_32, bfloat16, bfloat16, 32);
  CHECK_CHANNELS(elem_64, bfloat16, bfloat16, 64);
  CHECK_FORMS(elem_32, bfloat16, 32);
  CHECK_SIGNS(8x8_8x8, int8, 64, int8, 64);
}
#endif
