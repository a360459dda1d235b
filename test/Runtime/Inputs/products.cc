#include "harness.h"

template <typename Tag, typename T>
void checkShifts() {
  const auto sums = randomSums<Tag, 32>();
  const auto v = randomVector<T, 32>();
  for (const int shift : {0, 1, 2, 7, 30, 31, 32, 33, 59}) {
    EXPECT_LANES(sums.template to_vector<T>(shift),
                 saturated<T>(rounded(ldexpl(laneOf(sums, i), -shift))));
    EXPECT_LANES(aie::from_vector<Tag>(v, shift),
                 as<typename Tag::Sum>(ldexpl(exact(v[i]), shift)));
  }
  using Signed = aie::detail::Integer<kBits<T>, true>;
  using Unsigned = aie::detail::Integer<kBits<T>, false>;
  const auto eighth = [&](unsigned i) { return rounded(laneOf(sums, i) / 8); };
  EXPECT_LANES(sums.template to_vector_sign<T>(true, 3), as<T>(saturated<Signed>(eighth(i))));
  EXPECT_LANES(sums.template to_vector_sign<T>(false, 3), as<T>(saturated<Unsigned>(eighth(i))));
  for (const bool isSigned : {false, true}) {
    aie::accum<Tag, 32> raised;
    raised.from_vector_sign(v, isSigned, 2);
    EXPECT_LANES(raised, as<typename Tag::Sum>(4 * readAs<T>(exact(v[i]), isSigned)));
  }
  Wide total = 0;
  for (unsigned i = 0; i < 32; ++i)
    total += Wide(laneOf(sums, i));
  EXPECT(aie::reduce_add<T>(sums), saturated<T>(typename Tag::Sum(total)));

  const aie::vector<T, 32> implicit = sums;
  EXPECT_LANES(implicit, saturated<T>(laneOf(sums, i)));
}

void checkBfloatRounding() {
  aie::vector<uint32, 16> bits = randomVector<uint32, 16>();
  for (unsigned i = 0; i < 4; ++i)
    bits[i] = (bits[i] & 0xFFFF0000) | 0x8000;
  bits[4] = 0x7F800001; // A NaN that is all in the bits that go.
  bits[5] = 0xFF7FFFFF;
  const auto floats = bits.cast_to<float>();
  aie::accum<accfloat, 16> sums;
  sums = floats;
  EXPECT_LANES((aie::accum<acc32, 16>(floats).to_vector<float>()), floats[i]);
  EXPECT_LANES(aie::to_vector<bfloat16>(sums), as<bfloat16>(floats[i]));
  const auto whole = randomFactors<float, 16>();
  EXPECT(aie::reduce_add<bfloat16>(aie::accum<accfloat, 16>(whole)),
         as<bfloat16>(aie::reduce_add(whole)));
}

/// x + y z in a lane of an accumulator.
template <typename Sums>
Exact plusProduct(Exact x, Exact y, Exact z) {
  if constexpr (Sums::is_floating_point())
    return float(x) + float(y) * float(z);
  else
    return int64_t(as<typename Sums::Lane>(int64_t(Wide(x) + Wide(y) * Wide(z))));
}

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
  EXPECT_LANES(aie::add(aie::op_zero(sums, true), aie::neg(aie::op_add(sums))),
               plusProduct<Sums>(0, laneOf(sums, i), -1));
  EXPECT_LANES(aie::accumulate<16>(sums, b, 2, a, a),
               plusProduct<Sums>(with(i, x(i), y(2)), x(i), y(3)));
  EXPECT_LANES(aie::accumulate<16>(b, 5, a), plusProduct<Sums>(0, x(i), y(5)));

  const auto c = randomVector<A, 16>();
  EXPECT_LANES(aie::mac(aie::op_sub(sums), aie::op_none(a), b), with(i, -x(i), y(i)));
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
      EXPECT_LANES(aie::mac_square(sums, aie::op_sign(a, flag)),
                   with(i, readAs<A>(x(i), flag), readAs<A>(x(i), flag)));
    }
  }
}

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
  const auto plusRow = [&](Exact sum, unsigned i) {
    for (unsigned k = 0; k < K; ++k)
      sum = plusProduct<Sums>(sum, exact(a[i / N * K + k]), exact(b[k * N + i % N]));
    return sum;
  };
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
  const auto coeff = randomFactors<C, 64>();
  const auto data = randomFactors<D, 128>();
  const auto times = [&](int count, unsigned i) {
    const unsigned output = i / Channels, channel = i % Channels;
    Exact sum = 0;
    for (unsigned p = 0; p < Points; ++p)
      sum = plusProduct<typename Ops::accum_type>(
          sum, count * exact(coeff[p * CoeffStep * Channels + channel]),
          exact(data[(output * StepY + p * StepX) * Channels + channel]));
    return sum;
  };
  const auto once =
      aie::sliding_mul_ch<Outputs, Channels, Points, CoeffStep, StepX, StepY>(coeff, 0, data, 0);
  EXPECT_LANES(once, times(1, i));
  EXPECT_LANES(Ops::negmul(coeff, 0, data, 0), times(-1, i));
  EXPECT_LANES((aie::sliding_mac_ch<Outputs, Channels, Points, CoeffStep, StepX, StepY>(
                   once, coeff, 0, data, 0)),
               times(2, i));
  EXPECT_FAULT(Ops::mul(coeff, 0, data, Channels));
}
static_assert(std::is_same_v<aie::sliding_mul_ch_x_ops<4, 8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ch_ops<4, 8, 4, 1, 2, 1, int8, int8>>);
static_assert(std::is_same_v<aie::sliding_mul_ch_y_ops<4, 8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ch_ops<4, 8, 4, 1, 1, 2, int8, int8>>);
static_assert(std::is_same_v<aie::sliding_mul_ch_xy_ops<4, 8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ch_ops<4, 8, 4, 1, 2, 2, int8, int8>>);

void checkMatrixSigns() {
  const auto a = randomVector<int8, 32>();
  const auto b = randomVector<uint4, 64>();
  aie::mmul<4, 8, 8, int8, uint4> chosen;
  aie::mmul<4, 8, 8, uint8, int4> fixed;
  chosen.mul(aie::op_sign(a, false), aie::op_sign(b, true));
  fixed.mul(a.cast_to<uint8>(), b.cast_to<int4>());
  EXPECT_LANES(chosen.to_accum(), laneOf(fixed.to_accum(), i));
}

static_assert(std::is_same_v<aie::sliding_mul_x_ops<8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ops<8, 4, 1, 2, 1, int8, int8>>);
static_assert(std::is_same_v<aie::sliding_mul_y_ops<8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ops<8, 4, 1, 1, 2, int8, int8>>);
static_assert(std::is_same_v<aie::sliding_mul_xy_ops<8, 4, 1, 2, int8, int8>,
                             aie::sliding_mul_ops<8, 4, 1, 2, 2, int8, int8>>);

void checkModes() {
  const Rounding rounding = aie::get_rounding();
  const aie::saturation_mode saturation = aie::tile::current().get_saturation();
  EXPECT(aie::swap_rounding(Rounding::conv_odd) == rounding && get_rnd() == 13, true);
  EXPECT(aie::swap_saturation(aie::saturation_mode::symmetric) == saturation && get_sat() == 3,
         true);
  aie::tile::current().set_rounding(rounding);
  aie::tile::current().set_saturation(saturation);
  {
    const aie::scoped_mode up(Rounding::ceil);
    const aie::scoped_mode limit(aie::saturation_mode::saturate);
    EXPECT(get_rnd() == rnd_ceil && get_sat() == 1, true);
  }
  EXPECT(aie::tile::current().get_rounding() == rounding && aie::get_saturation() == saturation,
         true);
  EXPECT_FAULT((aie::zeros<acc32, 16>().to_vector<int16>(60)));
}

void checkAll() {
  checkModes();
  checkShifts<acc32, int4>();
  checkShifts<acc32, int8>();
  checkShifts<acc32, uint8>();
  checkShifts<acc32, int16>();
  checkShifts<acc32, int32>();
  checkShifts<acc32, uint32>();
  checkShifts<acc64, uint16>();
  checkShifts<acc48, int32>();
  checkShifts<acc64, uint32>();
  checkBfloatRounding();

  checkLanewise<int8, uint8, acc32>();
  checkLanewise<uint16, int16, acc32>();
  checkLanewise<int32, int16, acc64>();
  checkLanewise<uint32, int32, acc64>();
  checkLanewise<bfloat16, bfloat16, accfloat>();
  checkLanewise<float, float, accfloat>();

  checkMatrix<4, 16, 8, uint8, int4, acc32>();
  checkMatrix<4, 8, 8, uint8, int8, acc32>();
  checkMatrix<8, 8, 8, int8, int8, acc32>();
  checkMatrix<4, 8, 4, int16, int8, acc32>();
  checkMatrix<4, 4, 4, int16, int16, acc64>();
  checkMatrix<4, 4, 8, int16, int16, acc64>();
  checkMatrix<4, 4, 8, int16, int16, acc32, acc32>();
  checkMatrix<8, 2, 8, int16, int16, acc32>();
  checkMatrix<8, 1, 8, int16, int16, acc32>();
  checkMatrix<2, 4, 8, uint16, int16, acc64>();
  checkMatrix<4, 2, 4, int32, int32, acc64>();
  checkMatrix<4, 8, 4, bfloat16, bfloat16, accfloat>();
  checkMatrix<4, 8, 4, float, float, accfloat>();

  checkMatrixSigns();

  checkSliding<32, 8, 1, 1, 1, int8, uint8>();
  checkSliding<16, 4, 2, 3, 2, int16, int32>();
  checkSliding<16, 5, -1, 1, 1, bfloat16, bfloat16>();
  checkChannels<8, 8, 8, 1, 1, 1, int8, uint8>();
  checkChannels<4, 4, 3, 2, 3, 2, int16, int16>();
}
