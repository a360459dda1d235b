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
  EXPECT(::le(a, b), aie::le(a, b).to_uint64());
  EXPECT(::gt(a, b) | ::eq(a, b), ::ge(a, b));
  EXPECT(::ne(a, b), aie::neq(a, b).to_uint64());
  EXPECT_LANES(shift_bytes(a, b, 8), both(i + 8 / sizeof(T)));
  EXPECT_LANES(shift(a, b, 3), both(i + 3));
  EXPECT_LANES(::concat(a, b), both(i));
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
  EXPECT_LANES(srs_to_v32int16(sums, 1), saturated<int16>(rounded(laneOf(sums, i) / 2)));

  const auto halves = randomVector<bfloat16, 16>();
  const auto floats = randomSums<accfloat, 16>();
  EXPECT_LANES(v16float(ups(halves)), halves[i]);
  EXPECT_LANES(to_v16bfloat16(floats), as<bfloat16>(laneOf(floats, i)));
  EXPECT_LANES(bfloat16_to_int(halves, 8), clamped<int32>(floorl(exact(halves[i]) * 256)));
  EXPECT(inv(4.0F) + invsqrt(4.0F), 0.75);

  const unsigned before = get_sat();
  EXPECT((set_sat(), aie::get_saturation() == aie::saturation_mode::saturate), true);
  EXPECT((clr_sat(), aie::get_saturation() == aie::saturation_mode::none), true);
  set_satmode(before);
}

#if __AIE_ARCH__ == 21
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
  aie::block_vector_output_buffer_stream<bfp16ebs8, 64> out(reinterpret_cast<bfp16ebs8 *>(memory));
  out.push_seek(blocksA, 1);
  out << blocksB;
  EXPECT_LANES(Sums(blocksA),
               ldexpl(int8_t(memory[i / 8 * 9 + 1 + i % 8]), memory[i / 8 * 9] - 133));
  aie::block_vector_input_buffer_stream<bfp16ebs8, 64> in(reinterpret_cast<bfp16ebs8 *>(memory));
  const auto loadedA = in.pop_seek(1);
  aie::block_vector<bfp16ebs8, 64> loadedB;
  in >> loadedB;

  const auto dot = [&](unsigned i) {
    Exact sum = 0;
    for (unsigned k = 0; k < 8; ++k)
      sum += quantized(a, i / 8 * 8 + k) * quantized(b, k * 8 + i % 8, 8);
    return sum;
  };
  EXPECT_LANES(mac_8x8_8x8T(loadedA, loadedB, Sums(b)), exact(b[i]) + dot(i));
  EXPECT_LANES(msc_8x8_8x8T(loadedA, loadedB, mul_8x8_8x8T(loadedA, loadedB)), 0);
  EXPECT_LANES(msc_elem_64(b, b, mac_elem_64(b, b, Sums(b))), b[i]);
  aie::mmul<8, 8, 8, bfp16ebs8> ofBlocks;
  ofBlocks.mul(loadedA, aie::op_transpose(loadedB));
  EXPECT_LANES(ofBlocks.to_accum(), dot(i));
  aie::mmul<8, 8, 8, bfloat16, bfloat16> emulated;
  emulated.mul(a, b);
  EXPECT_LANES(emulated.to_accum(), dot(i));
}
#else
void checkPairedProducts() {
  const auto a = randomFactors<bfloat16, 32>(), b = randomFactors<bfloat16, 32>();
  const auto pair = [&](unsigned i) {
    return exact(a[i]) * exact(b[i]) + exact(a[16 + i]) * exact(b[16 + i]);
  };
  EXPECT_LANES(mac_elem_16_2(a, b, mul_elem_16_2(a, b)), 2 * pair(i));
  EXPECT_LANES(msc_elem_16_2(a, b, undef_v16accfloat()), -pair(i));
}
#endif

void checkAll() {
  checkRegister<int8, 64>();
  checkRegister<uint16, 32>();
  checkRegister<int32, 16>();
  checkRegister<bfloat16, 32>();
  checkRegister<float, 16>();
  checkShuffles();
  checkConversions();
#if __AIE_ARCH__ == 21
  checkBlocks();
#else
  checkPairedProducts();
#endif
}
