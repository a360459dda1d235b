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
static_assert(kHasMode<v32bfloat16> && !kHasMode<v16int32> && !kHasMode<aie::vector<int32, 16>>);
static_assert(std::is_same_v<decltype(mul_elem_32(v32int16(), v32int16())), v32acc64>);

/// The value that element i keeps in its block of eight. `stride` is the distance between members.
template <typename V>
Exact quantized(const V &v, unsigned i, unsigned stride = 1) {
  const unsigned first = i - i / stride % 8 * stride;
  int exponent = -127;
  for (unsigned k = 0; k < 8; ++k)
    if (laneOf(v, first + k * stride) != 0)
      exponent = std::max(exponent, ilogbl(laneOf(v, first + k * stride)));
  for (unsigned k = 0; k < 8; ++k)
    if (rounded(ldexpl(laneOf(v, first + k * stride), 6 - exponent)) > 127)
      ++exponent;
  return ldexpl(rounded(ldexpl(laneOf(v, i), 6 - exponent)), exponent - 6);
}

static_assert(sizeof(v64bfp16ebs8) == 72 && sizeof(v128bfp16ebs8) == 144);

void checkBlocks() {
  using Sums = aie::accum<accfloat, 64>;
  auto a = randomFactors<bfloat16, 64>(), b = randomFactors<bfloat16, 64>();
  a[0] = 255; // Rounding may carry this one into the next exponent.
  a[9] = 0x1p-40F;
  const auto blocksA = Sums(a).to_vector<bfp16ebs8>();
  const aie::block_vector<bfp16ebs8, 64> blocksB =
      to_v64bfp16ebs8(mul_elem_64(aie::transpose(b, 8, 8), concat(broadcast_one_to_v32bfloat16(),
                                                                  broadcast_one_to_v32bfloat16())));
  EXPECT_LANES(Sums(blocksA), quantized(a, i));

  uint8_t memory[3 * 72] = {};
  EXPECT(blocksA.memory_bytes(), 72);
  aie::block_vector_output_buffer_stream<bfp16ebs8, 64> out(reinterpret_cast<bfp16ebs8 *>(memory));
  out.push_seek(blocksA, 1);
  out << blocksB;
  EXPECT_LANES(Sums(blocksA),
               ldexpl(int8_t(memory[i / 8 * 9 + 1 + i % 8]), memory[i / 8 * 9] - 133));
  aie::block_vector_input_buffer_stream<bfp16ebs8, 64> in(reinterpret_cast<bfp16ebs8 *>(memory));
  const auto loadedA = in.pop_seek(1);
  aie::block_vector<bfp16ebs8, 64> loadedB;
  in >> loadedB;

  aie::vector<float, 64> keptA, keptB;
  for (unsigned i = 0; i < 64; ++i) {
    keptA[i] = quantized(a, i);
    keptB[i] = quantized(b, i, 8);
  }
  const auto dot = [&](unsigned i) { return dotProduct<Sums>(keptA, keptB, 8, 8, i); };
  EXPECT_LANES(mac_8x8_8x8T(loadedA, loadedB, Sums(b)), exact(b[i]) + dot(i));
  EXPECT_LANES(msc_8x8_8x8T(loadedA, loadedB, mul_8x8_8x8T(loadedA, loadedB)), 0);
  aie::mmul<8, 8, 8, bfloat16, bfp16ebs8> mixed;
  mixed.mul(a, aie::op_transpose(loadedB));
  EXPECT_LANES(mixed.to_accum(), dot(i));
  aie::mmul<8, 8, 8, bfp16ebs8> ofBlocks;
  ofBlocks.mul(loadedA, aie::op_transpose(loadedB));
  EXPECT_LANES(ofBlocks.to_accum(), dot(i));
  aie::mmul<8, 8, 8, bfloat16, bfloat16> emulated;
  emulated.mul(a, b);
  EXPECT_LANES(emulated.to_accum(), dot(i));
  aie::mmul<8, 8, 4, bfloat16, bfloat16> notEmulated;
  notEmulated.mul(a, b.extract<32>(0));
  EXPECT_LANES(notEmulated.to_accum(), dotProduct<Sums>(a, b, 8, 4, i));
}

void checkAll() {
  checkBlocks();
  CHECK_MATRICES(8, 8, 8, int8, 64, uint8, 64);
  CHECK_CHANNELS(elem_32, bfloat16, bfloat16, 32);
  CHECK_CHANNELS(elem_64, bfloat16, bfloat16, 64);
  CHECK_FORMS(elem_32, bfloat16, 32);
  CHECK_SIGNS(8x8_8x8, int8, 64, int8, 64);
}
#endif
