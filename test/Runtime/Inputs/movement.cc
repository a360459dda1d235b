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
  for (const unsigned step : {1U, 2U, N / 2}) {
    const auto even = [&](unsigned i) { return i / step * 2 * step + i % step; };
    EXPECT_LANES(aie::filter_even(a, step), a[even(i)]);
    EXPECT_LANES(aie::filter_odd(a, step), a[even(i) + step]);
    const auto [evens, odds] = aie::interleave_unzip(a, b, step);
    EXPECT_LANES(evens, both(even(i)));
    EXPECT_LANES(odds, both(even(i) + step));
    const auto [low, high] = aie::interleave_zip(evens, odds, step);
    EXPECT_LANES(aie::concat(low, high), both(i));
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
  EXPECT_LANES(aie::pack(broad), saturated<Narrow>(broad[i]));
}

void checkAccumulatorParts() {
  const auto a = randomSums<acc32, 16>(), b = randomSums<acc32, 16>();
  EXPECT_LANES(aie::concat(a, b).extract<16>(1), laneOf(b, i));
  EXPECT_LANES(a.grow<32>().insert(1, b), laneOf(i < 16 ? a : b, i % 16));
  EXPECT_LANES(a.grow_replicate<32>(), laneOf(a, i % 16));
  EXPECT_LANES(a.cast_to<acc64>().cast_to<acc32>(), laneOf(a, i));
  EXPECT_LANES((aie::accum<acc64, 16>(a)), laneOf(a, i));
}

void checkMemory() {
  alignas(aie::vector_decl_align) int16 in[128], out[128] = {};
  for (int16 &element : in)
    element = randomElement<int16>();
  EXPECT_LANES(aie::load_v(in + 32), in[32 + i]);
  EXPECT_LANES((aie::load_v<8, aie_dm_resource::a>(in + 8)), in[8 + i]);
  EXPECT_LANES(aie::load_unaligned_v<16>(in + 3), in[3 + i]);
  EXPECT_LANES(aie::load_floor_v<16>(in + 19), in[16 + i]);
  EXPECT_LANES(aie::load_v<32>(reinterpret_cast<uint4 *>(in)), in[i / 4] >> i % 4 * 4 & 15);
  aie::store_v(out, aie::load_v<16>(in));
  aie::store_unaligned_v(out + 15, aie::load_v<8>(in));
  EXPECT_LANES(aie::load_v<32>(out), i < 15 ? in[i] : i < 23 ? in[i - 15] : 0);

  auto from = aie::cbegin_restrict_vector<16>(in);
  for (auto to = aie::begin_restrict_vector<16>(out); to != aie::begin_vector<16>(out) + 8;)
    *to++ = *from++;
  EXPECT_LANES(aie::cbegin_vector<64>(out)[1], in[64 + i]);
  EXPECT_LANES(*--from, in[112 + i]);

  EXPECT_FAULT(aie::load_v<8>(in + 4));
  EXPECT_FAULT(aie::store_v(out + 8, aie::zeros<int16, 16>()));
  EXPECT_FAULT(aie::begin_vector<16>(in + 1));
  // Only AIE2P has accesses of 512 bits.
  if (__AIE_ARCH__ == 20)
    EXPECT_LANES(aie::load_v<32>(in + 16), in[16 + i]);
  else
    EXPECT_FAULT(aie::load_v<32>(in + 16));
}

/// Fills `table` with each 16 bytes of `values` twice.
void layOut(void *table, const void *values, unsigned bytes) {
  for (unsigned row = 0; row < bytes / 8; ++row)
    memcpy(static_cast<char *>(table) + 16 * row, static_cast<const char *>(values) + row / 2 * 16,
           16);
}

void checkTables() {
  const auto values = randomVector<int16, 32>();
  const auto input = randomVector<int8, 32>();
  int16 table[64];
  layOut(table, &values, sizeof values);
  using Table = aie::lut<4, int16>;
  EXPECT_LANES((aie::parallel_lookup<int8, Table>(Table(32, table, table), 2, 16).fetch(input)),
               values[std::clamp((input[i] >> 2) + 16, 0, 31)]);
  EXPECT_LANES(
      (aie::parallel_lookup<int8, aie::lut<1, int16>, aie::lut_oor_policy::truncate>({32, &values})
           .fetch(input)),
      values[input[i] & 31]);

  const auto x = randomVector<int16, 16>();
  const auto line = [&](unsigned i) { return 2 * std::clamp((x[i] >> 11) + 8, 0, 15); };
  EXPECT_LANES((aie::linear_approx<int16, Table>(Table(16, table, table), 11, 8, 3).compute(x)),
               values[line(i)] * (x[i] & 2047) + values[line(i) + 1] * 8);

  const auto lines = randomFactors<float, 16>();
  const auto y = randomVector<bfloat16, 16>();
  float floats[32];
  layOut(floats, &lines, sizeof lines);
  const auto at = [&](unsigned i) {
    return 2 * int(std::clamp<Exact>(floorl(exact(y[i]) * 4) + 4, 0, 7));
  };
  EXPECT_LANES(
      (aie::linear_approx<bfloat16, aie::lut<4, float, bfloat16>>({8, floats, floats}, -2, 4)
           .compute(y)),
      lines[at(i)] * float(y[i]) + lines[at(i) + 1]);
}

void checkAll() {
  checkReshape<int4, 32>();
  checkReshape<uint8, 64>();
  checkReshape<bfloat16, 16>();
  checkReshape<int32, 8>();
  checkPacking<int4, int8>();
  checkPacking<uint4, uint8>();
  checkPacking<uint8, uint16>();
  checkPacking<int16, int32>();
  checkAccumulatorParts();
  checkMemory();
  checkTables();
}
