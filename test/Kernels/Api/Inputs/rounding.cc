#include "harness.h"

template <typename Tag, typename T>
void checkShifts() {
  const auto sums = randomSums<Tag, 32>();
  const auto v = randomVector<T, 32>();
  using Sum = typename Tag::Sum;
  if constexpr (sizeof(Sum) == sizeof(T)) {
    EXPECT_LANES(sums.template to_vector<T>(3), as<T>(laneOf(sums, i)));
    EXPECT_LANES(aie::from_vector<Tag>(v), as<Sum>(v[i]));
    return;
  }
  for (const int shift : {-4, -1, 0, 1, 2, 7, 16, 30, 31, 32, 33, 59})
    EXPECT_LANES(sums.template to_vector<T>(shift),
                 saturated<T>(rounded(ldexpl(laneOf(sums, i), -shift))));
  const bool wraps = aie::get_saturation() == aie::saturation_mode::none;
  for (const int shift : {0, 1, 15, 16, 24, 31, 32, 33, 59})
    EXPECT_LANES(aie::from_vector<Tag>(v, shift),
                 (wraps ? as<Sum>(ldexpl(exact(v[i]), shift)) : clamped<Sum>(ldexpl(exact(v[i]), shift))));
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
}

void checkModes() {
  const Rounding rounding = aie::get_rounding();
  const aie::saturation_mode saturation = aie::tile::current().get_saturation();
  EXPECT(aie::swap_rounding(Rounding::conv_odd) == rounding && get_rnd() == 13, true);
  EXPECT(aie::swap_saturation(aie::saturation_mode::symmetric) == saturation && get_sat() == 3,
         true);
  EXPECT((aie::set_saturation(aie::saturation_mode::truncate), get_sat()), 1);
  aie::tile::current().set_rounding(rounding);
  aie::tile::current().set_saturation(saturation);
  {
    const aie::scoped_mode up(Rounding::ceil);
    const aie::scoped_mode limit(aie::saturation_mode::saturate);
    EXPECT(get_rnd() == rnd_ceil && get_sat() == 1, true);
  }
  EXPECT(aie::tile::current().get_rounding() == rounding && aie::get_saturation() == saturation,
         true);
  EXPECT_FAULT((aie::zeros<acc32, 16>().to_vector<int16>(aie::max_shift + 1)));
  EXPECT_FAULT((aie::zeros<acc32, 16>().to_vector<int16>(aie::min_shift - 1)));
  EXPECT_FAULT(aie::from_vector<acc32>(aie::zeros<int16, 16>(), -1));
  EXPECT_FAULT(aie::downshift(aie::zeros<int16, 16>(), 60));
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
}
