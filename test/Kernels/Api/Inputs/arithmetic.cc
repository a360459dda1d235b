#include "harness.h"

template <typename T, unsigned N>
void checkAnyType() {
  const auto a = randomVector<T, N>(), b = randomVector<T, N>();
  const T s = randomElement<T>();
  const auto x = [&](unsigned i) { return exact(a[i]); };
  const auto y = [&](unsigned i) { return exact(b[i]); };

  EXPECT_LANES(aie::add(a, b), asSum<T>(x(i) + y(i)));
  EXPECT_LANES(aie::sub(s, b), asSum<T>(exact(s) - y(i)));
  EXPECT_LANES(aie::neg(a), a.is_signed() ? asSum<T>(-x(i)) : x(i));
  EXPECT_LANES(aie::abs(a), as<T>(fabsl(x(i))));
  EXPECT_LANES(aie::min(a, b), std::min(x(i), y(i)));
  EXPECT_LANES(aie::max(a, s), std::max(x(i), exact(s)));
  EXPECT_LANES(aie::clamp(a, T(1), T(5)), std::clamp<Exact>(x(i), 1, 5));
  EXPECT_LANES(aie::maxdiff(a, b), x(i) > y(i) ? asSum<T>(x(i) - y(i)) : 0);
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
  if constexpr (!kIsFloat<T> && kBits<T> < 32) {
    // Lanes that lie 128 bits apart wrap among themselves first.
    using Lane = aie::detail::Held<T>;
    constexpr unsigned kLeft = 16 / sizeof(Lane);
    sum = 0;
    for (unsigned first = 0; first < kLeft; ++first) {
      Exact part = 0;
      for (unsigned i = first; i < N; i += kLeft)
        part += exact(small[i]);
      sum += as<Lane>(part);
    }
    sum = saturated<Lane>(sum);
  }
  EXPECT(aie::reduce_add(small), as<T>(sum));
  EXPECT(aie::reduce_min(a), least);
  EXPECT(aie::reduce_max(a), most);
  EXPECT_LANES(aie::reduce_add_v(aie::zeros<T, N>(), small, small),
               i == 1 || i == 2 ? as<T>(sum) : 0);

  // The first step of the device's order meets the first two.
  auto factors = aie::broadcast<T, N>(1);
  factors[0] = small[0];
  factors[N / 2] = small[1];
  factors[N - 1] = 3;
  const auto narrowed = [](Exact product) {
    if constexpr (kBits<T> == 8 || (kBits<T> == 16 && !kIsFloat<T>))
      return saturated<T>(as<int32>(product));
    else
      return as<T>(product);
  };
  EXPECT(aie::reduce_mul(factors), narrowed(narrowed(exact(small[0]) * exact(small[1])) * 3));
}

template <typename T, unsigned N>
void checkInteger() {
  checkAnyType<T, N>();
  const auto a = randomVector<T, N>(), b = randomVector<T, N>();
  const auto x = [&](unsigned i) { return Wide(exact(a[i])); };
  const auto y = [&](unsigned i) { return Wide(exact(b[i])); };
  const unsigned shift = randomBits() % (kBits<T> + 1);

  EXPECT_LANES(aie::saturating_add(a, b), saturated<T>(x(i) + y(i)));
  EXPECT_LANES(aie::saturating_sub(a, b), saturated<T>(x(i) - y(i)));
  EXPECT_LANES(aie::bit_and(a, b), x(i) & y(i));
  EXPECT_LANES(aie::bit_or(b[0], a), x(i) | y(0));
  EXPECT_LANES(aie::bit_xor(a, b), x(i) ^ y(i));
  EXPECT_LANES(aie::bit_not(a), as<T>(~x(i)));
  EXPECT_LANES(aie::upshift(a, shift), saturated<T>(x(i) << shift));
  EXPECT_LANES(aie::downshift(a, shift), saturated<T>(x(i) >> shift));
  EXPECT_LANES(aie::logical_downshift(a, shift),
               as<T>((x(i) & ((Wide(1) << kBits<T>)-1)) >> shift));

  for (const bool isSigned : {false, true}) {
    const auto p = [&](unsigned i) { return readAs<T>(x(i), isSigned); };
    const auto q = [&](unsigned i) { return readAs<T>(y(i), isSigned); };
    EXPECT_LANES(aie::min(a, b, isSigned), as<T>(std::min(p(i), q(i))));
    EXPECT_LANES(aie::max(a, b[2], isSigned), as<T>(std::max(p(i), q(2))));
    const auto difference = [&](unsigned i) { return std::max<Exact>(p(1) - q(i), 0); };
    EXPECT_LANES(aie::maxdiff(a[1], b, isSigned),
                 as<T>(isSigned && kBits<T> == 4 ? saturated<int4>(difference(i)) : difference(i)));
  }
}

void checkOperators() {
  using namespace aie::operators;
  const aie::scoped_mode wrap(aie::saturation_mode::none);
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
  EXPECT_LANES(((a -= b) << 1) >> 2, floorl(as<int16>((c[i] - b[i]) * 2) / 4));
  a = c;
  EXPECT_LANES((int16(5) | (a & b)) ^ c, ((c[i] & b[i]) | 5) ^ c[i]);
  a[3] = -9;
  EXPECT(aie::abs(a[3]), 9);
  EXPECT(aie::max(1.0F, 7.0F) + aie::min(2.0F, 3.0F) + aie::abs(-4), 13);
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
  EXPECT(((((changed <<= 3) |= m) >>= 1) &= m).to_uint64(), (bits << 3 | bits) >> 1 & bits);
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
}
