#include "harness.h"

constexpr bool kIsAie2 = __AIE_ARCH__ == 20;

using Halves = aie::vector<bfloat16, 32>;
Halves withBits(uint16 bits) { return aie::broadcast<uint16, 32>(bits).cast_to<bfloat16>(); }
unsigned bitsIn(const Halves &v) { return v.cast_to<uint16>().get(0); }
unsigned bitsIn(bfloat16 x) { return __builtin_bit_cast(uint16, x); }
template <unsigned N>
unsigned bitsIn(const aie::accum<accfloat, N> &sums) {
  return aie::vector_cast<uint32>(sums).get(0);
}

void checkZeros() {
  const Halves minus = withBits(0x8000), plus = withBits(0), one = withBits(0x3F80);
  EXPECT(bitsIn(aie::max(minus, plus)) | bitsIn(aie::max(plus, minus)), 0);
  EXPECT(bitsIn(aie::min(minus, plus)) & bitsIn(aie::min(plus, minus)), 0x8000);
  EXPECT(bitsIn(Halves(::max(minus, plus))), 0);
  EXPECT(bitsIn(Halves(::min(plus, minus))), 0x8000);
  EXPECT(bitsIn(aie::max(minus[0], plus[0])), 0);
  EXPECT(bitsIn(aie::reduce_max(Halves(minus).push(0))), 0);
  EXPECT(bitsIn(aie::reduce_min(aie::reverse(Halves(plus).push(minus[0])))), 0x8000);
  EXPECT(::lt(minus, plus) & ::gt(plus, minus), UINT32_MAX);
  EXPECT(::ge(minus, plus) | ::le(plus, minus), 0);
  EXPECT(aie::lt(minus, plus).empty() && aie::eq(minus, plus).full(), true);
  EXPECT(bitsIn(aie::add(minus, minus)), 0);
  EXPECT(bitsIn(aie::mul(minus, one)), 0);
  EXPECT(bitsIn(aie::neg(plus)), 0x8000);
  EXPECT(bitsIn(aie::abs(minus[0])), 0);
}

void checkSubnormals() {
  const Halves tiny = withBits(0x0040), least = withBits(0x0080), huge = withBits(0x7000);
  EXPECT(bitsIn(aie::mul(tiny, huge)) | bitsIn(aie::mul(huge, tiny[0])), 0);
  EXPECT(bitsIn(aie::mul(least, bfloat16(-0.5F))), 0x80000000);
  EXPECT(bitsIn(aie::sliding_mul<16, 1>(tiny, 0, huge, 0)), 0);
  aie::mmul<4, 8, 4, bfloat16> product;
  product.mul(tiny, huge);
  EXPECT(bitsIn(product.to_accum()), 0);
  product.mul(least, withBits(0x3C00));
  EXPECT(bitsIn(product.to_accum()), 0);
#if __AIE_ARCH__ == 20
  EXPECT(bitsIn(aie::accum(mul_elem_16_2(tiny, huge))), 0);
#else
  EXPECT(bitsIn(aie::accum(mul_elem_32(tiny, huge))), 0);
#endif
  EXPECT(bitsIn(aie::add(tiny, tiny)), 0x0080);
  EXPECT(bitsIn(aie::sub(least, tiny)), 0);
  const aie::accum<accfloat, 32> kept(tiny);
  EXPECT(bitsIn(kept), 0x00400000);
  EXPECT(bitsIn(kept.to_vector<bfloat16>()), 0x0040);
  EXPECT_LANES(aie::to_fixed_floor(withBits(0x8001), -30), -1);
}

void checkNans() {
  const Halves nan = withBits(0x7FC0), other = nan, one = withBits(0x3F80);
  const Halves infinity = withBits(0x7F80);
  EXPECT(bitsIn(aie::max(nan, one)) & bitsIn(aie::min(nan, one)), 0x7FC0);
  EXPECT(bitsIn(aie::max(one, nan)) | bitsIn(aie::min(one, nan)), 0x3F80);
  EXPECT((aie::eq(nan, other) | aie::neq(nan, one) | aie::ge(one, nan)).empty(), true);
  EXPECT(aie::eq(nan, nan).full(), true);
  EXPECT(bitsIn(aie::mul(infinity, bfloat16(0))), 0x7F800001);
  EXPECT(bitsIn(aie::sub(infinity, infinity)), 0x7F81);
  EXPECT_LANES(aie::to_fixed_floor(nan), INT32_MAX);
  EXPECT_LANES(aie::to_fixed<int16>(nan), INT16_MAX);
  EXPECT_LANES(aie::to_fixed<uint32>(nan), kIsAie2 ? INT32_MAX : UINT32_MAX);
}

template <typename T>
void checkElementary() {
  const auto a = aie::add(aie::abs(randomFactors<T, 16>()), T(1));
  const auto x = [&](unsigned i) { return exact(a[i]); };
  constexpr bool kIsWide = std::is_same_v<T, float>;
  const Exact exactly = kIsWide ? 0x1p-21 : 0x1p-7;
  const Exact nearly = !kIsAie2 ? exactly : kIsWide ? 0x1p-10 : 0x1p-5;
  EXPECT_LANES(aie::sqrt(a), as<T>(sqrtl(x(i))));
  EXPECT_LANES_NEAR(aie::inv(a), 1 / x(i), nearly);
  EXPECT_LANES_NEAR(aie::inv(aie::neg(a)), -1 / x(i), nearly);
  EXPECT_LANES_NEAR(aie::invsqrt(a), 1 / sqrtl(x(i)), nearly);
  EXPECT_LANES_NEAR(aie::div(a, aie::broadcast<T, 16>(7)), x(i) / 7, nearly);
  EXPECT(aie::sqrt(T(9)) + aie::div(T(3), 4), 3.75);
  EXPECT(aie::inv(a[0]), kIsWide ? exact(1 / float(a[0])) : exact(aie::inv(a)[0]));
}

void checkApproximations() {
  EXPECT(aie::div(5.0F, 3.0F), 5.0F / 3.0F);
#if __AIE_ARCH__ == 20
  // Worked step by step, rounding down: the inverse of 1 goes through 0.70703125, 0.7265625,
  // 0.51171875, -0.9921875 and 1.0078125.
  const aie::scoped_mode down(Rounding::floor);
  EXPECT(aie::inv(bfloat16(1)), 0.99609375);
  // Its inverse root is 0.8749996 (1.6819139 - 0.7039523 * 0.7656243).
  EXPECT_LANES_NEAR(aie::invsqrt(aie::broadcast<float, 16>(1)), 1.000082, 1e-6);
#else
  const auto a = randomVector<float, 16>();
  EXPECT_LANES_NEAR(aie::tanh(a), tanhl(a[i]), 0x1p-7);
  const auto powers = aie::mul(randomFactors<float, 16>(), 0.125F).to_vector();
  EXPECT_LANES_NEAR(aie::exp2(powers), exp2l(powers[i]), 0x1p-7);
#endif
}

/// AIE2 saturates to the signed range even for an unsigned type.
template <typename T>
Exact fixed(Exact x) {
  using Signed = aie::detail::Integer<kBits<T>, true>;
  if (!kIsAie2)
    return clamped<T>(rintl(x));
  return as<T>(clamped<Signed>(std::is_same_v<T, uint32> ? fmaxl(rintl(x), -65535) : rintl(x)));
}

template <typename T>
void checkFixedPoint() {
  const auto a = randomVector<T, 32>();
  const auto x = [&](unsigned i) { return exact(a[i]); };
  EXPECT_LANES(aie::to_fixed(a, 20), fixed<int32>(ldexpl(x(i), 20)));
  EXPECT_LANES(aie::to_fixed<uint32>(a, 28), fixed<uint32>(ldexpl(x(i), 28)));
  EXPECT_LANES(aie::to_fixed<int8>(a, 1), fixed<int8>(2 * x(i)));
  EXPECT_LANES(aie::to_fixed<int4>(a), fixed<int4>(x(i)));
  EXPECT_LANES(aie::to_fixed<uint16>(aie::accum<accfloat, 32>(a), 3), fixed<uint16>(8 * x(i)));
  if constexpr (std::is_same_v<T, bfloat16>)
    EXPECT_LANES(aie::to_fixed_floor<int16>(a, 12),
                 as<int16>(clamped<int32>(floorl(4096 * x(i)))));
  EXPECT(aie::to_fixed(T(-1.25), 1), -2);
  EXPECT(aie::to_fixed(T(1.75), 1), 4);
  EXPECT(aie::to_fixed<int16>(T(65536)), kIsAie2 ? INT16_MAX : 0);
  EXPECT(aie::to_fixed<int8>(T(1.75), 2), kIsAie2 ? 7 : 4);

  const auto sums = randomSums<acc64, 16>();
  EXPECT_LANES(aie::to_float(sums, 5), float(laneOf(sums, i) / 32));
  const auto integers = randomVector<int32, 16>();
  EXPECT_LANES(aie::to_float<T>(integers, 3), as<T>(integers[i] / 8.0L));
  EXPECT(aie::to_float<T>(-259), as<T>(-259));
  EXPECT(aie::to_float<T>(-5, 1), -2.5);
  EXPECT(aie::to_float<T>(float(randomBits() % 256) / 512 + 2.5F), 2);
}

void checkSumOfSums() {
  const auto whole = aie::add(randomFactors<float, 16>(), 1000.0F);
  Exact sum = 0;
  for (unsigned i = 0; i < 16; ++i)
    sum += kIsAie2 ? as<bfloat16>(whole[i]) : whole[i];
  EXPECT(aie::reduce_add<bfloat16>(aie::accum<accfloat, 16>(whole)), as<bfloat16>(sum));
}

void checkAll() {
  checkZeros();
  checkSubnormals();
  checkNans();
  checkElementary<float>();
  checkElementary<bfloat16>();
  checkApproximations();
  checkFixedPoint<float>();
  checkFixedPoint<bfloat16>();
  checkSumOfSums();
}
