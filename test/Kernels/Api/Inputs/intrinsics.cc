#include "harness.h"

// The operands are aie::vector, as kernels have them, so the conversions are tested too.
template <typename T, unsigned N>
void checkRegister() {
  const auto a = randomVector<T, N>(), b = randomVector<T, N>();
  const auto both = [&](unsigned i) { return exact(i < N ? a[i] : b[i - N]); };
  EXPECT_LANES(::min(a, b), std::min(both(i), both(N + i)));
  EXPECT_LANES(::max(a, b), std::max(both(i), both(N + i)));
  EXPECT_LANES(::abs(a), as<T>(fabsl(both(i))));
  EXPECT_LANES(sel(a, b, ::lt(a, b)), std::max(both(i), both(N + i)));
  using Mask = aie::mask<N>;
  const auto isBelow = [&](unsigned i, unsigned j) {
    const bool ordersZeros = std::is_same_v<T, bfloat16>;
    return both(i) < both(j) || (ordersZeros && signbit(both(i)) && !signbit(both(j)));
  };
  EXPECT_LANES(Mask::from_uint64(::le(a, b)), !isBelow(N + i, i));
  EXPECT_LANES(Mask::from_uint64(::gt(a, b)), isBelow(N + i, i));
  EXPECT_LANES(Mask::from_uint64(::ge(a, b)), !isBelow(i, N + i));
  EXPECT_LANES(Mask::from_uint64(::eq(a, b)), both(i) == both(N + i));
  EXPECT(::ne(a, b), aie::neq(a, b).to_uint64());
  EXPECT_LANES(shift_bytes(a, b, 8), both(i + 8 / sizeof(T)));
  EXPECT_LANES(shift_bytes(a, b, 64), both(N + i));
  EXPECT_FAULT(shift(a, b, N + 1));
  EXPECT_LANES(shift(a, b, 3), both(i + 3));
  EXPECT_LANES(::concat(a, b), both(i));
  EXPECT_LANES(broadcast_elem(a, N - 1), a[N - 1]);
  EXPECT(ext_elem(a, N - 1), a[N - 1]);
  EXPECT(extract_elem(upd_elem(a, 2, b[5]), 2U), b[5]);
  if constexpr (!kIsFloat<T>) {
    EXPECT_LANES(::add(a, b), as<T>(both(i) + both(N + i)));
    EXPECT_LANES(::sub(a, ::neg(b)), as<T>(both(i) + both(N + i)));
    EXPECT_LANES(bxor(bor(a, b), band(a, bneg(b))), T((a[i] | b[i]) ^ (a[i] & ~b[i])));
  }
}

void checkShuffles() {
  const auto a = randomVector<int16, 32>(), b = randomVector<int16, 32>();
  const auto both = aie::concat(a, b);
  EXPECT_LANES(shuffle(a, b, T16_2x32_lo), i % 2 ? b[i / 2] : a[i / 2]);
  EXPECT_LANES(shuffle(a, b, INTLV_hi_16o32), i % 2 ? b[16 + i / 2] : a[16 + i / 2]);
  EXPECT_LANES(shuffle(a, b, shuffle_T32_16x2_hi), both[i / 2 * 4 + 2 + i % 2]);
  EXPECT_LANES(shuffle(a, T16_4x8), a[i % 4 * 8 + i / 4]);
  EXPECT_LANES(extract_v16int16(insert(a, 0, extract_v16int16(b, 1)), 0), b[16 + i]);
  EXPECT_LANES(set_v64int16(1, b), i < 32 ? 0 : b[i - 32]);
  EXPECT_LANES(::add(broadcast_s16(-3), broadcast_one_to_v32int16()), -2);
  EXPECT_LANES(broadcast_zero_bfloat16(), 0);
  EXPECT_LANES(broadcast_bfloat16(1.5), 1.5);
}

/// Matrices of `rows` by `columns` elements of `bytes` each, transposed one after another.
void checkTranspose(unsigned mode, unsigned bytes, unsigned rows, unsigned columns) {
  const auto a = randomVector<uint8, 64>(), b = randomVector<uint8, 64>();
  const auto in = aie::concat(a, b);
  const unsigned size = bytes * rows * columns;
  uint8 out[128];
  for (unsigned start = 0; start < 128; start += size)
    for (unsigned at = 0; at < size; ++at) {
      const unsigned row = at / bytes / columns, column = at / bytes % columns;
      out[start + (column * rows + row) * bytes + at % bytes] = in[start + at];
    }
  EXPECT_LANES(shuffle(a, b, mode), out[i]);
  if (size == 128)
    EXPECT_LANES(shuffle(a, b, mode + 1), out[64 + i]);
}

void checkShuffleModes() {
#define ONE(BITS, ROWS, COLUMNS)                                                                   \
  checkTranspose(T##BITS##_##ROWS##x##COLUMNS, BITS / 8, ROWS, COLUMNS);
#define TWO(BITS, ROWS, COLUMNS)                                                                   \
  checkTranspose(T##BITS##_##ROWS##x##COLUMNS##_lo, BITS / 8, ROWS, COLUMNS);
#define FLIP(BITS, COLUMNS)
  TESSERA_FOR_EACH_SHUFFLE(ONE, TWO, FLIP)
  static_assert(T32_16x2_lo == 4 && T8_2x64_hi == 21 && T16_4x8 == 29 && T16_1x2_flip == 38 &&
                T8_4x8 == 47 && T16_8x8_hi == 53 && DINTLV_hi_64o128 == 7);
  const auto bytes = randomVector<int8, 64>();
  EXPECT_LANES(shuffle(bytes, T16_1x2_flip), bytes[i ^ 2]);
  EXPECT_LANES(shuffle(bytes, T8_1x4_flip), bytes[i ^ 3]);
  EXPECT_LANES(shuffle(bytes, T32_1x16_flip), bytes[i ^ 60]);
  EXPECT_FAULT(shuffle(bytes, 56));
}

void checkParts() {
  const auto a = randomVector<bfloat16, 32>(), b = randomVector<bfloat16, 32>();
  const v4bfloat16 part = extract_v4bfloat16(b, 7);
  EXPECT_LANES(insert(a, 3, part), i / 4 == 3 ? b[16 + i] : a[i]);
  EXPECT_LANES(::broadcast_to_v32bfloat16(part), b[28 + i % 4]);
  EXPECT_LANES(v32bfloat16(broadcast_elem_128(v16int32(a), 3)), a[24 + i % 8]);
  EXPECT_LANES(set_v16int32(1, v2int32{INT32_MIN, 7}), i == 2 ? INT32_MIN : i == 3 ? 7 : 0);
  EXPECT_LANES(broadcast_to_v16accfloat(float(a[0])), a[0]);
  EXPECT_LANES(broadcast_to_v32accfloat(-2.5F), -2.5);
  EXPECT_LANES(broadcast_to_v64uint8(255), 255);
  EXPECT_LANES(broadcast_zero_to_v16acc64(), 0);
  EXPECT_LANES(::sub(broadcast_one_u8(), broadcast_zero_u8()), 1);
}

template <typename Byte, typename Short, unsigned N>
void checkPacking() {
  const auto bytes = randomVector<Byte, N>();
  const auto shorts = randomVector<Short, N>();
  EXPECT_LANES(::unpack(bytes), bytes[i]);
  EXPECT_LANES(::pack(shorts), saturated<Byte>(shorts[i]));
  EXPECT_LANES(sups(bytes, 23), ldexpl(bytes[i], 23));
}

void checkConversions() {
  const auto words = randomVector<int32, 16>();
  const auto wide = randomSums<acc64, 16>();
  const auto sums = randomSums<acc32, 32>();
  EXPECT_LANES(::add(lups(words, 9), lups(words, 0)), words[i] * 513.0L);
  // A vector and an accumulator of one shape stay apart, down to their mangled names.
  EXPECT_LANES(::add(words, words), as<int32>(2.0L * words[i]));
  EXPECT_LANES(::add(sums.extract<16>(0), undef_v16acc32()), laneOf(sums, i));
  EXPECT_LANES(lsrs(wide, 9), saturated<int32>(rounded(laneOf(wide, i) / 512)));
  EXPECT_LANES(v16uint32(lsrs(wide, 0, 0)), saturated<uint32>(laneOf(wide, i)));
  EXPECT_LANES(ussrs(sums, 2), saturated<uint8>(rounded(laneOf(sums, i) / 4)));
  EXPECT_LANES(ssrs(wide, 4), saturated<int16>(rounded(laneOf(wide, i) / 16)));
  EXPECT_LANES(ulsrs(sums, 1), saturated<uint16>(rounded(laneOf(sums, i) / 2)));
  EXPECT_LANES(::sub(::neg(wide), ups_to_v16acc64(words, 1)),
               as<int64_t>(int64_t(-Wide(laneOf(wide, i)) - 2 * Wide(words[i]))));
  EXPECT_LANES(srs_to_v32int16(sums, 1), saturated<int16>(rounded(laneOf(sums, i) / 2)));

  const auto halves = randomVector<bfloat16, 16>();
  const auto floats = randomSums<accfloat, 16>();
  EXPECT_LANES(v16float(ups(halves)), halves[i]);
  EXPECT_LANES(to_v16bfloat16(floats), as<bfloat16>(laneOf(floats, i)));
  EXPECT_LANES(to_v32bfloat16(concat(floats, ups_to_v16accfloat(halves))),
               i < 16 ? as<bfloat16>(laneOf(floats, i)) : exact(halves[i - 16]));
  EXPECT_LANES(bfloat16_to_int(halves, 8), clamped<int32>(floorl(exact(halves[i]) * 256)));
  EXPECT(inv(4.0F) + invsqrt(4.0F), 0.75);

  const unsigned before = get_sat();
  EXPECT((set_sat(), aie::get_saturation() == aie::saturation_mode::saturate), true);
  EXPECT((clr_sat(), aie::get_saturation() == aie::saturation_mode::none), true);
  EXPECT((set_symsat(), aie::get_saturation() == aie::saturation_mode::symmetric), true);
  set_satmode(before);
  const aie::scoped_mode restore(aie::get_rounding());
  EXPECT((set_rnd(rnd_sym_inf), aie::get_rounding() == Rounding::symmetric_inf), true);
}

void checkNibbles() {
  const auto a = randomVector<int4, 128>(), b = randomVector<int4, 128>();
  const auto bytes = randomVector<uint8, 64>();
  static_assert(std::is_same_v<decltype(aie::vector(::unpack(a))), aie::vector<int8, 128>>);
  EXPECT_LANES(::unpack(extract_v64int4(a, 1)), a[64 + i]);
  EXPECT_LANES(aie::vector(::pack(bytes)), saturated<uint4>(bytes[i]));
  EXPECT_LANES(::unpack(::pack(bytes)), saturated<uint4>(bytes[i]));
  EXPECT_LANES(shift_bytes(a, b, 3), i < 122 ? a[i + 6] : b[i - 122]);
  EXPECT_LANES(shuffle(a, T8_1x4_flip), a[i ^ 6]);
  EXPECT_LANES(bxor(a, b), a[i] ^ b[i]);
  EXPECT_LANES(undef_v32uint4(), 0);
}

INTRINSIC(v16accfloat) foldHalves(v16accfloat sums) { return add(sums, shift(sums, sums, 8)); }

void checkAccumulatorMoves() {
  const auto floats = randomFactors<float, 16>();
  EXPECT_LANES(aie::accum(foldHalves(aie::accum<accfloat, 16>(floats))), floats[i] + floats[i ^ 8]);
  const auto a = randomSums<acc64, 8>(), b = randomSums<acc64, 8>();
  EXPECT_LANES(aie::accum(shift(a, b, 7)), i ? laneOf(b, i - 1) : laneOf(a, 7));
  EXPECT_LANES(::concat(a, b, b, a), laneOf(i / 8 % 3 ? b : a, i % 8));
#if __AIE_ARCH__ == 21
  const auto powers = aie::concat(floats, floats);
  EXPECT_LANES_NEAR(::exp2(aie::mul(powers, 0.125F)), exp2l(powers[i] / 8), 0x1p-7);
  EXPECT_LANES(::exp2(broadcast_to_v16accfloat(-3)), 0.125);
  EXPECT(::exp2(3), 8);
#endif
}

void checkHints() {
  char chess_storage(% chess_alignof(v32int8)) aligned[2];
  EXPECT(reinterpret_cast<uintptr_t>(aligned) % chess_alignof(v32int8), 0);
  const int step = randomElement<int8>();
  int sum = chess_dont_care(int);
  // clang-format off
  for (int i = 0; i < 4; ++i)
    chess_prepare_for_pipelining chess_flatten_loop chess_no_hw_loop chess_no_warn_pipelining
    chess_loop_range(4, ) chess_loop_count(4) chess_unroll_loop(*) chess_require_pipelining(1)
    chess_unroll_loop_assuming_multiple(2) chess_modulo_scheduling_budget_ratio(9)
    chess_peel_pipelined_loop(1) chess_pipeline_initiation_interval(2) {
      sum += chess_copy(step) + chess_keep_dead(i);
      chess_separator();
      chess_separator_scheduler();
      chess_memory_fence();
    }
  // clang-format on
  EXPECT(sum, 4 * step + 6);
  EXPECT(chess_const(3) && chess_manifest(2 > 1) && !chess_manifest(step < 999), true);
  EXPECT_FAULT(chess_assert(sum != 4 * step + 6));
}

void checkAll() {
  checkRegister<int8, 64>();
  checkRegister<uint16, 32>();
  checkRegister<int32, 16>();
  checkRegister<bfloat16, 32>();
  checkRegister<float, 16>();
  checkHints();
  checkShuffles();
  checkShuffleModes();
  checkParts();
  checkPacking<int8, int16, 32>();
  checkPacking<uint8, uint16, 64>();
  checkConversions();
  checkNibbles();
  checkAccumulatorMoves();
}
