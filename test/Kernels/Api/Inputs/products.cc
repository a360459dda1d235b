#include "harness.h"

template <typename A, typename B, typename Tag>
void checkLanewise() {
  using Sums = aie::accum<Tag, 16>;
  const auto a = randomVector<A, 16>();
  const auto b = randomVector<B, 16>();
  const auto sums = randomSums<Tag, 16>();
  const auto x = [&](unsigned i) { return exact(a[i]); };
  const auto y = [&](unsigned i) { return exact(b[i]); };
  const auto with = [&](unsigned i, Exact p, Exact q) {
    return plusProduct<Sums>(laneOf(sums, i), p, q);
  };

  static_assert(std::is_same_v<decltype(aie::mul(a, b)), Sums>);
  EXPECT_LANES(aie::mul(a, b), plusProduct<Sums>(0, x(i), y(i)));
  EXPECT_LANES(aie::negmul(a[3], b), plusProduct<Sums>(0, -x(3), y(i)));
  EXPECT_LANES(aie::mac(sums, a, b), with(i, x(i), y(i)));
  EXPECT_LANES(aie::msc(sums, a, b[1]), with(i, -x(i), y(1)));
  EXPECT_LANES(aie::mul_square<Tag>(a), plusProduct<Sums>(0, x(i), x(i)));
  EXPECT_LANES(aie::mac_square(sums, a), with(i, x(i), x(i)));
  EXPECT_LANES(aie::msc_square(sums, a), with(i, -x(i), x(i)));
  EXPECT_LANES(aie::add(sums, a), with(i, x(i), 1));
  EXPECT_LANES(aie::sub(sums, b[0]), with(i, y(0), -1));
  EXPECT_LANES(aie::add(aie::op_zero(sums, true), aie::neg(sums)),
               plusProduct<Sums>(0, laneOf(sums, i), -1));
  EXPECT_LANES(aie::accumulate<16>(sums, b, 2, a, a),
               plusProduct<Sums>(with(i, x(i), y(2)), x(i), y(3)));
  EXPECT_LANES(aie::accumulate<16>(b, 5, a), plusProduct<Sums>(0, x(i), y(5)));

  const auto c = randomVector<A, 16>();
  EXPECT_LANES(aie::mac(aie::op_sub(sums), aie::op_none(a), b), with(i, -x(i), y(i)));
  EXPECT_LANES(aie::msc(aie::op_add(sums), a, b), with(i, x(i), y(i)));
  EXPECT_LANES(aie::mac(sums, aie::op_abs(a), b), with(i, as<A>(fabsl(x(i))), y(i)));
  EXPECT_LANES(aie::mac(sums, aie::op_min(a, c), b), with(i, std::min(x(i), exact(c[i])), y(i)));
  EXPECT_LANES(aie::mac(sums, aie::op_max(a, c), b), with(i, std::max(x(i), exact(c[i])), y(i)));
  for (const bool flag : {false, true}) {
    const int sign = flag ? -1 : 1;
    EXPECT_LANES(aie::mac(sums, aie::op_neg(a, flag), b[0]), with(i, sign * x(i), y(0)));
    EXPECT_LANES(aie::op_neg(sums, flag), plusProduct<Sums>(0, laneOf(sums, i), sign));
    if constexpr (!kIsFloat<A>) {
      EXPECT_LANES(aie::msc(sums, aie::op_sign(a, flag), aie::op_neg(aie::op_sign(b, !flag), true)),
                   with(i, readAs<A>(x(i), flag), readAs<B>(y(i), !flag)));
    }
  }
}

template <unsigned Lanes, unsigned Points, int CoeffStep, int StepX, int StepY, typename C,
          typename D>
void checkSliding() {
  using Ops = aie::sliding_mul_ops<Lanes, Points, CoeffStep, StepX, StepY, C, D>;
  const auto coeff = randomFactors<C, 16>();
  const auto data = randomFactors<D, 32>();
  const unsigned c = randomBits() % 16, d = randomBits() % 32;
  const auto times = [&](int count, unsigned i) {
    Exact sum = 0;
    for (unsigned p = 0; p < Points; ++p)
      sum =
          plusProduct<typename Ops::accum_type>(sum, count * exact(coeff[(c + p * CoeffStep) % 16]),
                                                exact(data[(d + i * StepY + p * StepX) % 32]));
    return sum;
  };
  const auto once = aie::sliding_mul<Lanes, Points, CoeffStep, StepX, StepY>(coeff, c, data, d);
  EXPECT_LANES(once, times(1, i));
  EXPECT_LANES(Ops::negmul(coeff, c, data, d), times(-1, i));
  EXPECT_LANES((aie::sliding_mac<Lanes, Points, CoeffStep, StepX, StepY>(once, coeff, c, data, d)),
               times(2, i));
  EXPECT_LANES((aie::sliding_msc<Lanes, Points, CoeffStep, StepX, StepY>(decltype(once)(), coeff, c,
                                                                         data, d)),
               times(-1, i));
}

template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep, int StepX, int StepY,
          typename C, typename D>
void checkChannels() {
  using Ops = aie::sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, StepX, StepY, C, D>;
  const auto coeff = randomFactors<C, 64 / sizeof(C)>();
  const auto data = randomFactors<D, 128 / sizeof(D)>();
  const unsigned c = randomBits() % 4, d = randomBits() % 8;
  const auto times = [&](int count, unsigned i) {
    const unsigned output = i / Channels, channel = i % Channels;
    Exact sum = 0;
    for (unsigned p = 0; p < Points; ++p)
      sum = plusProduct<typename Ops::accum_type>(
          sum, count * exact(coeff[((c + p * CoeffStep) * Channels + channel) % coeff.size()]),
          exact(data[((d + output * StepY + p * StepX) * Channels + channel) % data.size()]));
    return sum;
  };
  const auto once =
      aie::sliding_mul_ch<Outputs, Channels, Points, CoeffStep, StepX, StepY>(coeff, c, data, d);
  EXPECT_LANES(once, times(1, i));
  EXPECT_LANES(Ops::negmul(coeff, c, data, d), times(-1, i));
  EXPECT_LANES((aie::sliding_mac_ch<Outputs, Channels, Points, CoeffStep, StepX, StepY>(
                   once, coeff, c, data, d)),
               times(2, i));
  static_assert(Ops::accum_type::accum_bits() == 32 * sizeof(D));
}
static_assert(std::is_same_v<aie::sliding_mul_ch_x_ops<4, 8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ch_ops<4, 8, 4, 1, 2, 1, int8, int8>>);
static_assert(std::is_same_v<aie::sliding_mul_ch_y_ops<4, 8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ch_ops<4, 8, 4, 1, 1, 2, int8, int8>>);
static_assert(std::is_same_v<aie::sliding_mul_ch_xy_ops<4, 8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ch_ops<4, 8, 4, 1, 2, 2, int8, int8>>);

void checkSlidingDefaults() {
  const auto coeff = randomVector<int8, 32>(), data = randomVector<int8, 32>();
  EXPECT_LANES((aie::sliding_mul<8, 2, 1, 2>(coeff, 0, data, 0)),
               coeff[0] * data[2 * i] + coeff[1] * data[2 * i + 2]);
  EXPECT_LANES((aie::sliding_mul<8, 2>(aie::op_sign(coeff, false), 0, aie::op_neg(data, true), 0)),
               uint8(coeff[0]) * int8(-data[i]) + uint8(coeff[1]) * int8(-data[i + 1]));
}

static_assert(std::is_same_v<aie::sliding_mul_x_ops<8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ops<8, 4, 1, 2, 1, int8, int8>>);
static_assert(std::is_same_v<aie::sliding_mul_y_ops<8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ops<8, 4, 1, 1, 2, int8, int8>>);
static_assert(std::is_same_v<aie::sliding_mul_xy_ops<8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ops<8, 4, 1, 2, 2, int8, int8>>);

void checkAll() {
  checkLanewise<int8, uint8, acc32>();
  checkLanewise<uint16, int16, acc32>();
  checkLanewise<int32, int16, acc64>();
  checkLanewise<uint32, int32, acc64>();
  checkLanewise<bfloat16, bfloat16, accfloat>();
  checkLanewise<float, float, accfloat>();

  checkSlidingDefaults();
  checkSliding<32, 8, 1, 1, 1, int8, uint8>();
  checkSliding<8, 4, 2, 2, 2, int16, int32>();
  checkSliding<16, 5, 2, 1, 1, bfloat16, bfloat16>();
  checkChannels<8, 8, 8, 1, 1, 1, int8, uint8>();
  checkChannels<4, 4, 3, 2, 2, 2, int8, int8>();
  checkChannels<4, 8, 4, 1, 1, 1, int16, int16>();
}
