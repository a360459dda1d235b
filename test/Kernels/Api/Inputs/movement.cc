#include "harness.h"

template <typename T, unsigned N>
void checkReshape() {
  const auto a = randomVector<T, N>(), b = randomVector<T, N>();
  const auto both = [&](unsigned i) { return exact(i < N ? a[i] : b[i - N]); };
  EXPECT_LANES((aie::zeros<T, N>()), 0);
  EXPECT_LANES((aie::broadcast<T, N>(a[1])), a[1]);
  EXPECT_LANES((aie::vector<T, N>(a[0], a[1])), i < 2 ? both(i) : 0);
  EXPECT_LANES(aie::concat(a, b), both(i));
  EXPECT_LANES(a.template extract<N / 2>(1), a[N / 2 + i]);
  EXPECT_LANES(a.template grow<2 * N>(1), i < N ? 0 : both(i - N));
  EXPECT_LANES(a.template grow_replicate<2 * N>(), a[i % N]);
  EXPECT_LANES(a.template grow_extract<N / 2>(1), a[N / 2 + i]);
  EXPECT_LANES(a.template grow_extract<2 * N>(), i < N ? both(i) : 0);
  EXPECT_LANES(a.template split<N / 4>()[2], a[N / 2 + i]);
  EXPECT_LANES(aie::concat(a.template split<N / 2>()), a[i]);
  EXPECT_LANES(aie::concat(std::tuple(a, b)), both(i));
  EXPECT_LANES(aie::broadcast(aie::vector(a).elem_ref(3)), a.elem_const_ref(3));
  EXPECT_LANES((aie::broadcast<T, N>({a[0], a.elem_ref(1)})), a[i % 2]);
  EXPECT_LANES(aie::concat(b, b).insert(0, a), both(i));
  EXPECT_LANES(aie::vector(a).push(b[0]), i ? a[i - 1] : b[0]);
  EXPECT_LANES(aie::vector_cast<T>(a.template cast_to<uint32>()), a[i]);
  EXPECT_LANES(aie::reverse(a), a[N - 1 - i]);
  EXPECT_LANES(aie::transpose(a, 2, N / 2), a[i % 2 * (N / 2) + i / 2]);

  for (const unsigned n : {0U, 3U, N}) {
    EXPECT_LANES(aie::shuffle_down(a, n), i + n < N ? both(i + n) : 0);
    EXPECT_LANES(aie::shuffle_up(a, n), i >= n ? both(i - n) : 0);
    EXPECT_LANES(aie::shuffle_down_fill(a, b, n), both(i + n));
    EXPECT_LANES(aie::shuffle_up_fill(b, a, n), both(N + i - n));
    EXPECT_LANES(aie::shuffle_down_rotate(a, n), a[(i + n) % N]);
    EXPECT_LANES(aie::shuffle_up_rotate(a, n), a[(i + N - n) % N]);
    EXPECT_LANES(aie::shuffle_down_replicate(a, n), a[std::min(i + n, N - 1)]);
    EXPECT_LANES(aie::shuffle_up_replicate(a, n), a[i >= n ? i - n : 0]);
  }
  for (const unsigned step : {kBits<T> == 4 ? 4U : 1U, 2U, N / 2}) {
    const auto even = [&](unsigned i) { return i / step * 2 * step + i % step; };
    EXPECT_LANES(aie::filter_even(a, step), a[even(i)]);
    EXPECT_LANES(aie::filter_odd(a, step), a[even(i) + step]);
    const auto [evens, odds] = aie::interleave_unzip(a, b, step);
    EXPECT_LANES(evens, both(even(i)));
    EXPECT_LANES(odds, both(even(i) + step));
    const auto [low, high] = aie::interleave_zip(evens, odds, step);
    EXPECT_LANES(aie::concat(low, high), both(i));
    EXPECT_LANES(aie::concat(aie::interleave_zip(evens, odds, step)), both(i));
  }
  EXPECT_FAULT(aie::shuffle_up(a, N + 1));
  EXPECT_FAULT(aie::filter_even(a, 3));
  EXPECT_FAULT(aie::transpose(a, 3, 4));
}

template <typename Narrow, typename Broad>
void checkPacking() {
  const auto narrow = randomVector<Narrow, 32>();
  const auto broad = randomVector<Broad, 32>();
  static_assert(std::is_same_v<decltype(aie::unpack(narrow)), aie::vector<Broad, 32>>);
  EXPECT_LANES(aie::unpack(narrow), narrow[i]);
  for (const bool isSigned : {false, true})
    EXPECT_LANES(narrow.template unpack_sign<Broad>(isSigned),
                 as<Broad>(readAs<Narrow>(exact(narrow[i]), isSigned)));
  EXPECT_LANES(aie::pack(broad), saturated<Narrow>(broad[i]));
}

void checkPackingAcrossSigns() {
  const auto shorts = randomVector<int16, 32>();
  const auto words = randomVector<uint32, 16>();
  EXPECT_LANES(shorts.pack<uint8>(), as<uint8>(saturated<int8>(shorts[i])));
  EXPECT_LANES(shorts.unpack<uint32>(), as<uint16>(shorts[i]));
  EXPECT_LANES(words.pack(), saturated<uint16>(as<int32>(words[i])));
}

void checkAccumulatorParts() {
  const auto a = randomSums<acc32, 16>(), b = randomSums<acc32, 16>();
  EXPECT_LANES(aie::concat(a, b).extract<16>(1), laneOf(b, i));
  EXPECT_LANES(a.grow<32>().insert(1, b), laneOf(i < 16 ? a : b, i % 16));
  EXPECT_LANES(a.grow_replicate<32>(), laneOf(a, i % 16));
  EXPECT_LANES(a.cast_to<acc64>().cast_to<acc32>(), laneOf(a, i));
  EXPECT_LANES(a.grow<32>().insert(1, v16acc32(b)), laneOf(i < 16 ? a : b, i % 16));
  EXPECT_LANES(a.grow_extract<8>(1), laneOf(a, 8 + i));
  EXPECT_LANES(a.grow_extract<32>(1), i < 16 ? 0 : laneOf(a, i - 16));
  EXPECT_LANES(a.split<8>()[1], laneOf(a, 8 + i));
  EXPECT_LANES(aie::vector_cast<int16>(a), as<int16>(int32(laneOf(a, i / 2)) >> i % 2 * 16));
  EXPECT_LANES(aie::accum_cast<acc32>(aie::vector_cast<float>(a)), laneOf(a, i));
  EXPECT_LANES(aie::accum_cast<acc32>(aie::accum_cast<acc64>(a)), laneOf(a, i));
  EXPECT_LANES((aie::accum<acc24, 16>(a)), laneOf(a, i));
}

using Nibbles = aie::vector<int4, 64>;
static_assert(Nibbles::bytes() == 32 && Nibbles::is_signed() && Nibbles::is_integral() &&
              Nibbles::is_real() && !Nibbles::is_complex());
static_assert(aie::accum<acc16, 8>::accum_bits() == 32 && aie::accum<acc40, 8>::bits() == 512);
static_assert(std::is_same_v<decltype(aie::vector<int16>().to_native()), v32int16>);

void checkAll() {
  checkReshape<int4, 128>();
  checkReshape<uint8, 64>();
  checkReshape<bfloat16, 32>();
  checkReshape<int32, 16>();
  checkPacking<int4, int8>();
  checkPacking<uint4, uint8>();
  checkPacking<uint8, uint16>();
  checkPacking<int16, int32>();
  checkPackingAcrossSigns();
  checkAccumulatorParts();
  EXPECT_FAULT(aie::filter_odd(aie::zeros<int4, 128>()));
  EXPECT_FAULT(aie::shuffle_down_rotate(aie::zeros<int32, 64>(), 1));
}
