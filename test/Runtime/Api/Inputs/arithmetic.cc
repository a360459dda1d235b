#include "harness.h"

template <typename T, unsigned N>
void checkAnyType() {
  const auto a = randomVector<T, N>(), b = randomVector<T, N>();
  const T s = randomElement<T>();
  const auto x = [&](unsigned i) { return exact(a[i]); };
  const auto y = [&](unsigned i) { return exact(b[i]); };

  EXPECT_LANES(aie::add(a, b), as<T>(x(i) + y(i)));
  EXPECT_LANES(aie::sub(s, b), as<T>(exact(s) - y(i)));
  EXPECT_LANES(aie::neg(a), as<T>(-x(i)));
  EXPECT_LANES(aie::abs(a), as<T>(fabsl(x(i))));
  EXPECT_LANES(aie::min(a, b), std::min(x(i), y(i)));
  EXPECT_LANES(aie::max(a, s), std::max(x(i), exact(s)));
  EXPECT_LANES(aie::clamp(a, T(1), T(5)), std::clamp<Exact>(x(i), 1, 5));
  EXPECT_LANES(aie::maxdiff(a, b), x(i) > y(i) ? as<T>(x(i) - y(i)) : 0);
  EXPECT_LANES(aie::lt(a, b), x(i) < y(i));
  EXPECT_LANES(aie::le(a, b), x(i) <= y(i));
  EXPECT_LANES(aie::gt(a, s), x(i) > exact(s));
  EXPECT_LANES(aie::ge(a, b), x(i) >= y(i));
  EXPECT_LANES(aie::eq(a, b), x(i) == y(i));
  EXPECT_LANES(aie::neq(a, b), x(i) != y(i));
  EXPECT_LANES(aie::select(a, s, aie::lt(a, b)), x(i) < y(i) ? exact(s) : x(i));
  EXPECT(aie::equal(a, a) && aie::not_equal(a, b), true);

  const auto small = randomFactors<T, N>();
  Exact sum = 0, least = INFINITY, most = -INFINITY;
  for (unsigned i = 0; i < N; ++i) {
    sum += exact(small[i]);
    least = std::min(least, x(i));
    most = std::max(most, x(i));
  }
  EXPECT(aie::reduce_add(small), as<T>(sum));
  EXPECT(aie::reduce_min(a), least);
  EXPECT(aie::reduce_max(a), most);
  EXPECT_LANES(aie::reduce_add_v(aie::zeros<T, N>(), small, small),
               i == 1 || i == 2 ? as<T>(sum) : 0);

  auto factors = aie::broadcast<T, N>(1);
  factors[1] = small[0];
  factors[N - 1] = small[1];
  factors[N / 2] = 3;
  EXPECT(aie::reduce_mul(factors),
         as<T>(Wide(exact(small[0])) * Wide(exact(small[1])) * 3 % (Wide(1) << 32)));
}

template <typename T, unsigned N>
void checkInteger() {
  checkAnyType<T, N>();
  const auto a = randomVector<T, N>(), b = randomVector<T, N>();
  const auto x = [&](unsigned i) { return Wide(exact(a[i])); };
  const auto y = [&](unsigned i) { return Wide(exact(b[i])); };
  const unsigned shift = randomBits() % (kBits<T> + 1);

  EXPECT_LANES(aie::saturating_add(a, b), clamped<T>(x(i) + y(i)));
  EXPECT_LANES(aie::saturating_sub(a, b), clamped<T>(x(i) - y(i)));
  EXPECT_LANES(aie::bit_and(a, b), x(i) & y(i));
  EXPECT_LANES(aie::bit_or(b[0], a), x(i) | y(0));
  EXPECT_LANES(aie::bit_xor(a, b), x(i) ^ y(i));
  EXPECT_LANES(aie::bit_not(a), as<T>(~x(i)));
  EXPECT_LANES(aie::upshift(a, shift), as<T>(x(i) << shift));
  EXPECT_LANES(aie::downshift(a, shift), x(i) >> shift);
  EXPECT_LANES(aie::logical_downshift(a, shift),
               as<T>((x(i) & ((Wide(1) << kBits<T>)-1)) >> shift));

  for (const bool isSigned : {false, true}) {
    const auto p = [&](unsigned i) { return readAs<T>(x(i), isSigned); };
    const auto q = [&](unsigned i) { return readAs<T>(y(i), isSigned); };
    EXPECT_LANES(aie::min(a, b, isSigned), as<T>(std::min(p(i), q(i))));
    EXPECT_LANES(aie::max(a, b[2], isSigned), as<T>(std::max(p(i), q(2))));
    EXPECT_LANES(aie::maxdiff(a[1], b, isSigned), as<T>(std::max<Exact>(p(1) - q(i), 0)));
  }
}

void checkOperators() {
  using namespace aie::operators;
  auto a = randomVector<int16, 16>();
  const auto b = randomVector<int16, 16>(), c = a;
  EXPECT_LANES(-(a + b) - int16(3), as<int16>(-(c[i] + b[i]) - 3));
  EXPECT_LANES(((a & b) | (~a ^ b)) >> 2 << 1,
               as<int16>((((c[i] & b[i]) | (~c[i] ^ b[i])) >> 2) * 2));
  EXPECT_LANES((a < b) | (a == b), c[i] <= b[i]);
  EXPECT_LANES((a >= b) & (a != b) & (a > b) & ~(a <= b), c[i] > b[i]);
  EXPECT_LANES(a += b, as<int16>(c[i] + b[i]));
  EXPECT_LANES(aie::select(a[0], a[1], c < b), c[i] < b[i] ? a.get(1) : a.get(0));
  a = c;
  EXPECT_LANES(((a -= b) <<= 1) >>= 2, floorl(as<int16>((c[i] - b[i]) * 2) / 4));
  a = c;
  EXPECT_LANES(((a &= b) |= int16(5)) ^= c, ((c[i] & b[i]) | 5) ^ c[i]);
  a[3] = -9;
  EXPECT(aie::abs(a[3]), 9);
  EXPECT(aie::max(a[0], int16(7)) + aie::min(2, 3) + aie::abs(-4), std::max<int>(a[0], 7) + 6);
}

void checkBfloatElements() {
  using namespace aie::operators;
  aie::vector<bfloat16, 8> v(6, -1.5, NAN);
  EXPECT(v[0] + v[1], 4.5);
  EXPECT(2 * v[0] - v[1] / 0.5F, 15);
  EXPECT(-v[1], 1.5);
  EXPECT(v[0] > v[1] && v[1] <= 0 && 6 == v[0] && v[2] != v[2] && !(v[2] >= v[0]), true);
  float sum = 1;
  EXPECT((((sum += v[0]) -= v[1]) *= v[0]) /= v[1], -34);
}

void checkMask() {
  const uint64_t bits = randomBits();
  auto m = aie::mask<64>::from_uint32(uint32_t(bits), uint32_t(bits >> 32));
  EXPECT_LANES(m, bits >> i & 1);
  EXPECT(m == aie::mask<64>::from_uint64(bits), true);
  EXPECT(m.to_uint32(1), bits >> 32);
  EXPECT(m.count(), __builtin_popcountll(bits));
  EXPECT((m << 5).to_uint64(), bits << 5);
  EXPECT((m >> 63).to_uint64(), bits >> 63);
  EXPECT((m >> 64).empty() && (m | ~m).full() && aie::mask<8>(true).to_uint32() == 0xFF, true);
  EXPECT_LANES(m.extract<16>(3), bits >> (48 + i) & 1);
  EXPECT_LANES(m.get_submask<32>(1), bits >> (32 + i) & 1);
  EXPECT(aie::mask(m).insert(1, aie::mask<8>(true)).to_uint64(), bits | 0xFF00);
  constexpr auto kEnds = aie::mask<64>::from_uint32(0x5U, 0x80000000U), kAll = aie::mask<64>(true);
  EXPECT((kEnds & kAll).to_uint64(), 0x8000000000000005);
  auto changed = m;
  EXPECT((((((changed <<= 3) |= m) >>= 1) &= m) ^ m).to_uint64(),
         ((bits << 3 | bits) >> 1 & bits) ^ bits);
  m.set(0);
  m.clear(63);
  EXPECT(m.to_uint64(), (bits | 1) << 1 >> 1);
}

void checkBfloatLimits() {
  using Limits = std::numeric_limits<bfloat16>;
  const auto bits = [](bfloat16 x) { return __builtin_bit_cast(uint16, x); };
  EXPECT(bits(Limits::max()), 0x7F7F);
  EXPECT(bits(Limits::lowest()), 0xFF7F);
  EXPECT(bits(Limits::min()), 0x0080);
  EXPECT(bits(1 + Limits::epsilon()), 0x3F81);
  EXPECT(bits(Limits::denorm_min()), 1);
  EXPECT(Limits::round_error(), 0.5);
}

template <typename T>
void checkElementary() {
  const auto a = randomVector<T, 16>();
  const auto positive = aie::abs(a);
  const auto x = [&](unsigned i) { return exact(a[i]); };
  const Exact tolerance = std::is_same_v<T, float> ? 0x1p-21 : 0x1p-7;
  EXPECT_LANES(aie::inv(a), as<T>(1 / x(i)));
  EXPECT_LANES(aie::sqrt(positive), as<T>(sqrtl(fabsl(x(i)))));
  EXPECT_LANES_NEAR(aie::invsqrt(positive), 1 / sqrtl(fabsl(x(i))), tolerance);
  EXPECT_LANES_NEAR(aie::tanh<T>(a), tanhl(x(i)), tolerance);
  EXPECT_LANES_NEAR(aie::exp2<T>(a), float(exp2l(x(i))), tolerance);
  const auto whole = randomFactors<T, 16>();
  EXPECT_LANES_NEAR(aie::div(whole, aie::broadcast<T, 16>(7)), exact(whole[i]) / 7, tolerance);
  EXPECT(aie::inv(T(4)) + aie::sqrt(T(9)) + aie::invsqrt(T(16)) + aie::div(T(1), T(2)), 4);

  EXPECT(aie::div(T(3), 4), 0.75);
  EXPECT(aie::inv(T(3)), as<T>(1 / 3.0L));
  EXPECT(aie::to_float<T>(-259), as<T>(-259));

  EXPECT_LANES(aie::to_fixed(a, 20), clamped<int32>(rintl(ldexpl(x(i), 20))));
  EXPECT_LANES(aie::to_fixed<uint32>(a, 28), clamped<uint32>(rintl(ldexpl(x(i), 28))));
  EXPECT_LANES(aie::to_fixed<int8>(a, 1), clamped<int8>(rintl(2 * x(i))));
  EXPECT_LANES(aie::to_fixed<int4>(a), clamped<int4>(rintl(x(i))));
  EXPECT_LANES(aie::to_fixed<uint16>(aie::accum<accfloat, 16>(a), 3),
               clamped<uint16>(rintl(8 * x(i))));
  EXPECT_LANES(aie::to_fixed_floor<int16>(a, 2), clamped<int16>(floorl(4 * x(i))));
  EXPECT(aie::to_fixed(T(-1.25), 1), -2);
  EXPECT(aie::to_fixed(T(1.75), 1), 4);
  EXPECT(aie::to_fixed_floor(T(-1.25), 1), -3);
  EXPECT(aie::to_fixed<uint32>(T(NAN)), 0);
  const auto sums = randomSums<acc64, 16>();
  EXPECT_LANES(aie::to_float(sums, 5), float(laneOf(sums, i) / 32));
  const auto integers = randomVector<int32, 16>();
  EXPECT_LANES(aie::to_float<T>(integers, 3), as<T>(integers[i] / 8.0L));
  EXPECT(aie::to_float<T>(-5, 1), -2.5);
  EXPECT(aie::to_float<T>(float(whole[0]) / 512 + 2.5F), 2);
}

void checkAll() {
  checkInteger<int4, 32>();
  checkInteger<uint4, 64>();
  checkInteger<int8, 64>();
  checkInteger<uint8, 32>();
  checkInteger<int16, 32>();
  checkInteger<uint16, 16>();
  checkInteger<int32, 16>();
  checkInteger<uint32, 8>();
  checkAnyType<bfloat16, 32>();
  checkAnyType<float, 16>();
  checkOperators();
  checkBfloatElements();
  checkBfloatLimits();
  checkMask();
  checkElementary<float>();
  checkElementary<bfloat16>();
}
