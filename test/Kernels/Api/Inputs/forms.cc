// The further forms of the API's functions and of the intrinsics.
#include "harness.h"

#include <aie_api/utils.hpp>
#include <string>

void checkScalars() {
  const bfloat16 a = randomElement<bfloat16>(), b = bfloat16(1.375F);
  EXPECT(aie::add(a, b), as<bfloat16>(float(a) + 1.375F));
  EXPECT(aie::sub(a, b), as<bfloat16>(float(a) - 1.375F));
  EXPECT(aie::mul(a, b), as<bfloat16>(float(a) * 1.375F));
  EXPECT(aie::mul(b, 0.1F), 1.375F * 0.1F);
  EXPECT(aie::neg(a), -float(a));
  EXPECT(aie::neg(int8(-5)), 5);
  EXPECT(aie::neg(uint8(5)), 5);
  for (const float x : {1.0F, 2.0F, 3.0F})
    EXPECT(aie::lt(x, 2.0F) + 2 * aie::le(x, 2.0F) + 4 * aie::gt(x, 2.0F) + 8 * aie::ge(x, 2.0F) +
               16 * aie::eq(x, 2.0F) + 32 * aie::neq(x, 2.0F),
           x == 1 ? 35 : x == 2 ? 26 : 44);
#if __AIE_ARCH__ == 21
  EXPECT(float2fix(0.625F, 2), 2);
  EXPECT(float2fix(-1e10F, 0), INT32_MIN);
  EXPECT(float2fix(7.0F, 63), 4);
  EXPECT(fix2float(-3, 2), -0.75);
#endif
  EXPECT(get_satmode(), unsigned(aie::get_saturation()));
  static_assert(aie::arch::is(aie::arch::Gen2) && !aie::arch::is(aie::arch::AIE) &&
                aie::arch::is(aie::arch::XDNA2) == (__AIE_ARCH__ == 21));
}

void checkSigns(bool sign) {
  const auto v = randomVector<int16, 32>();
  const auto bytes = randomVector<int8, 32>();
  const auto sums = randomSums<acc32, 32>();
  const auto toByte = [&](Exact x) { return as<int8>(sign ? saturated<int8>(x) : saturated<uint8>(x)); };
  EXPECT_LANES(aie::pack(aie::op_sign(v, sign)), toByte(readAs<int16>(v[i], sign)));
  EXPECT_LANES(aie::unpack(aie::op_sign(bytes, sign)), readAs<int8>(bytes[i], sign));
  EXPECT_LANES(aie::to_vector<int8>(aie::op_sign(sums, sign), 2), toByte(rounded(laneOf(sums, i) / 4)));
  EXPECT_LANES(aie::from_vector<acc32>(aie::op_sign(v, sign), 1), 2 * readAs<int16>(v[i], sign));
  EXPECT_LANES(aie::to_float(aie::op_sign(v, sign), 1), readAs<int16>(v[i], sign) / 2);
  EXPECT_LANES(aie::mul(aie::op_neg(int8(-128), sign), bytes), bytes[i] * (sign ? 128 : -128));
  EXPECT_LANES(to_v32int8(sums, 2, sign), toByte(rounded(laneOf(sums, i) / 4)));
}

void checkVectors() {
  auto a = randomVector<int16, 32>();
  const auto b = randomVector<int16, 32>();
  const auto [larger, isLess] = aie::max_cmp(a, b);
  const auto [smaller, isAtLeast] = aie::min_cmp(a, b);
  EXPECT_LANES(larger, std::max<int>(a[i], b[i]));
  EXPECT_LANES(smaller, std::min<int>(a[i], b[i]));
  EXPECT_LANES(isLess, a[i] < b[i]);
  EXPECT_LANES(isAtLeast, a[i] >= b[i]);
  EXPECT(aie::mask<16>::from_uint32(0x0421).clz(), 5);
  EXPECT(aie::mask<64>().clz(), 64);

  const auto threes = aie::broadcast<int16, 32>(3);
  EXPECT(aie::equal(threes, int16(3)) && aie::not_equal(int16(4), threes), true);
  EXPECT(aie::reduce_add(int16(4), threes), 100);
  EXPECT(aie::reduce_add(0.5F, aie::broadcast<float, 8>(2)), 16.5);
  EXPECT(aie::reduce_max(int16(2), threes) * 10 + aie::reduce_max(int16(4), threes), 34);
  EXPECT(aie::reduce_min(int16(2), threes) * 10 + aie::reduce_min(int16(4), threes), 23);
  EXPECT(aie::reduce_mul<acc32>(threes.extract<8>(0)), 6561);
  EXPECT_LANES(aie::accumulate<32>(threes, 0, std::array{a, a}), 6 * a[i]);
  EXPECT_LANES(aie::accumulate<32>(aie::mul(b, threes), threes, 0, std::array{a}), 3 * (a[i] + b[i]));
  EXPECT_LANES(aie::vector_cast<acc32>(a.cast_to<int32>()), a.cast_to<int32>()[i]);
  static_assert(decltype(aie::zeros<acc64>())::size() == 8);

  static_assert(decltype(aie::broadcast<int16, 8>(a.extract<8>(0)[1]))::size() == 8);
  EXPECT_LANES(aie::broadcast(a[5]), a[5]);
  EXPECT_LANES(aie::broadcast_vector<4>(b, 3), b[12 + i % 4]);
  EXPECT_LANES(aie::filter(b, aie::filter_mode<int16, 32>::odd(2)), b[i / 2 * 4 + 2 + i % 2]);
  EXPECT_LANES(aie::filter(b, aie::filter_mode<int16, 32>::even(1)), b[2 * i]);
  EXPECT_LANES(aie::interleave_zip(a, b, aie::interleave_zip_mode<int16, 32>(1)).first,
               i % 2 ? b[i / 2] : a.get(i / 2));
  EXPECT_LANES(aie::interleave_unzip(a, b, aie::interleave_unzip_mode<int16, 32>(1)).first,
               i < 16 ? a.get(2 * i) : b[2 * i - 32]);
  EXPECT_LANES(shuffle(v32int16(a), v32int16(b), INTLV_hi_512o1024), b[i]);

  alignas(128) int16 data[96] = {};
  aie::store_floor_bytes_v(data + 50, b, 128);
  EXPECT_LANES(aie::load_v<aie_dm_resource::a>(data), b[i]);
  aie::store_unaligned_v<32>(data + 33, b);
  EXPECT_LANES(aie::load_floor_bytes_v<32>(data + 45, 64), i ? b[i - 1] : 0);
  dims_2d_t walk(1, 2, 10);
  EXPECT(add_2d_byte(add_2d_byte(byte_incr(data, 4), walk), walk) - data, 8);
  auto pattern = aie::begin_pattern<2>(data, 5, -2);
  EXPECT((pattern++, ++pattern, &*++pattern - data), 8);
  EXPECT(aie::add_byte(aie::add_byte(data, walk), walk) - aie::cend(data, 2), 4);
  EXPECT(aie::mask<32>::from_masks(aie::mask<16>::from_uint32(1), aie::mask<16>(true)).to_uint32(), 0xFFFF0001);
  EXPECT(walk.num1 * 10 + walk.count1, 10);
}

void checkFlags(unsigned flags) {
  const int zero = flags & 1, shift = flags & 2, subMul = flags & 4, subFirst = flags & 8,
            subSecond = flags & 16;
  const auto times = [](bool negates, Exact x) { return negates ? -x : x; };
  const auto x = randomFactors<float, 16>(), y = randomFactors<float, 16>();
  const aie::accum<accfloat, 16> start(randomFactors<float, 16>());
  const auto first = [&](unsigned i) { return times(subFirst, zero ? 0 : laneOf(start, i)); };
  EXPECT_LANES(mul_elem_16(x, y), x[i] * y[i]);
  EXPECT_LANES(negmul_elem_16_conf(x, y, subMul), times(!subMul, x[i] * y[i]));
  EXPECT_LANES(mac_elem_16_accuracy_safe(x, y, start, zero, subMul, subFirst),
               first(i) + times(subMul, x[i] * y[i]));
  EXPECT_LANES(addmac_elem_16(x, y, start, start), 2 * laneOf(start, i) + x[i] * y[i]);
  EXPECT_LANES(addmsc_elem_16_conf(x, y, start, start, zero, subMul, subFirst, subSecond),
               first(i) + times(subSecond, laneOf(start, i)) - times(subMul, x[i] * y[i]));

  const auto a = randomVector<int16, 32>(), b = randomVector<int16, 32>();
#if __AIE_ARCH__ == 20
  const aie::accum<acc64, 16> sums(a.extract<16>(0));
  const auto product = [&](unsigned i) { return Exact(a[i]) * b[i] + Exact(a[i + 16]) * b[i + 16]; };
  const auto once = mac_elem_16_2_conf(a, b, sums, zero, shift, subMul, subFirst);
  const auto twice = addmac_elem_16_2_conf(a, 1, b, 1, sums, sums, zero, shift, subMul, subFirst, subSecond);
  const auto words = randomVector<int32, 16>();
  EXPECT_LANES(mul_elem_16_2(words, words, broadcast_s32(3), broadcast_s32(4)), Exact(words[i]) * 7);
  EXPECT_FAULT(mac_elem_32_conf(a, b, undef_v32acc32(), 0, 1, 0, 0));
#else
  const aie::accum<acc64, 32> sums(a);
  const auto product = [&](unsigned i) { return Exact(a[i]) * b[i]; };
  const auto once = mac_elem_32_conf(a, b, sums, zero, shift, subMul, subFirst);
  const auto twice = addmac_elem_32_conf(a, 1, b, 1, sums, sums, zero, shift, subMul, subFirst, subSecond);
  const auto bytes = randomVector<int8, 64>();
  EXPECT_LANES(mul_elem_64(bytes, bytes), bytes[i] * bytes[i]);
#endif
  EXPECT_LANES(once, times(subFirst, zero ? 0 : Exact(a[i]) * (shift ? 65536 : 1)) + times(subMul, product(i)));
  EXPECT_LANES(twice, once[i] + times(subSecond, a[i]));
}

void checkMatrices() {
  using Product = aie::mmul<4, 16, 8, int8>;
  const auto a = randomVector<int8, 64>();
  aie::vector<int8, 128> b;
  // Two matrices, of which the second stays in `b`.
  alignas(4) int8 stored[160] = {};
  for (unsigned half = 0, at = 0; half < 4; ++half, at = (at + 3) / 4 * 4) {
    const unsigned mask = at;
    at += 8;
    for (unsigned lane = 0, inGroup = 0; lane < 64; ++lane) {
      inGroup = lane % 4 ? inGroup : 0;
      const bool isPresent = inGroup < 2 && randomBits() % 2;
      const int8 value = isPresent ? randomElement<int8>() : 0;
      b[lane % 16 * 8 + half % 2 * 4 + lane / 16] = value;
      if (isPresent)
        stored[mask + lane / 8] |= 1 << lane % 8, stored[at++] = value, ++inGroup;
    }
  }
  aie::sparse_vector_input_buffer_stream<int8, 128> stream(stored);
  aie::sparse_vector<int8, 128> sparse;
  stream >> sparse >> sparse;
  const auto wanted = [&](unsigned i) { return dotProduct<Product::accum_type>(a, b, 16, 8, i); };
  Product product(true);
  EXPECT_LANES(product.mul(a, sparse).mac(a, b).to_accum(), 2 * wanted(i));
  product.zero = true;
  EXPECT_LANES(product.to_accum(), 2 * wanted(i));
  EXPECT_LANES(product.mac(a, sparse).mac(a, sparse).mac(a, sparse).to_accum(), 3 * wanted(i));
  static_assert(Product::accum_bits == 32);

  // Either byte makes an element present. These are rows 0, 1 and 4 of column 0, and a row of the
  // last column.
  alignas(4) const uint8 shorts[24] = {0x0B, 0x01, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0x40, 5};
  const auto left = randomVector<int16, 16>();
  aie::sparse_vector_input_buffer_stream<int16, 64> wide(reinterpret_cast<const int16 *>(shorts));
  EXPECT_LANES((aie::mmul<2, 8, 8, int16>().mul(left, wide.pop()).to_accum()),
               i % 8 == 0 ? left[i] * 0x201 + left[i + 1] * 0x300 + left[i + 4] * 4 : i % 8 == 7 ? left[i] * 5 : 0);

  stored[0] = 7;
  EXPECT_FAULT((aie::sparse_vector_input_buffer_stream<int8, 128>(stored).pop()));
  EXPECT_FAULT((aie::sparse_vector_input_buffer_stream<int8, 128>(stored + 2)));
}

void checkTablesOfBytes() {
  // Each run of a table stands twice.
  constexpr unsigned kRun = aie::vector_decl_align / 4;
  const auto entries = randomVector<int16, 16>();
  alignas(64) int16 table[32];
  for (unsigned i = 0; i < 32; ++i)
    table[i] = entries[i / (2 * kRun) * kRun + i % kRun];
  using Table = aie::lut<4, int8>;
  const auto x = aie::bit_and(int8(15), randomVector<int8, 32>());
  EXPECT_LANES((aie::parallel_lookup<int8, Table>(Table(16, table, table)).fetch(x)),
               saturated<int8>(entries[x[i]]));
  const auto lines = entries.cast_to<int8>();
  EXPECT_LANES((aie::linear_approx<int8, Table>(Table(16, table, table), 2, 1, 3).compute(x)),
               lines[x[i] / 4 * 2 + 2] * (x[i] % 4) + lines[x[i] / 4 * 2 + 3] * 8);
  v32int16 pairs;
  v16int32 quads;
  load_lut_int16(table, table, broadcast_s32(8), pairs);
  load_lut_int32(table, table, broadcast_s32(16), quads);
  EXPECT_LANES(pairs, i % 4 < 2 ? entries[2 + i % 4] : 0);
  EXPECT_LANES(v32int16(quads), entries[4 + i % 4]);
}

void checkLoops() {
  std::string turns;
  const auto note = [&](char name) {
    return [&turns, name](auto i) {
      turns += {name, char('0' + i), i.first_iter() ? '[' : i.last_iter() ? ']' : i.in_loop() ? ' ' : '.'};
    };
  };
  aie::peeled_loop<4, aie::loop_options{2, 2}>(5, note('a'));
  EXPECT(turns == "a0[a1.a2 a3.a4]", true);
  turns.clear();
  aie::pipelined_loops<2, aie::loop_options{1, 0}, aie::loop_options{0, 1}>(3, note('a'), note('b'));
  EXPECT(turns == "a0[a1 b0 a2 b1 b2]", true);
  turns.clear();
  aie::unroll_times_2d<2, 3>([&](auto y, auto x) { turns += char('0' + 3 * y + x); });
  EXPECT(turns == "012345", true);
}

void checkAll() {
  static unsigned round = 0;
  if (round == 0) {
    const aie::vector<int32, 4> v(1, 2, 3, -4);
    aie::print_matrix(v, 2, "m: ");
    aie::print_fixed(v, -1, true);
    aie::print(v.cast_to<cint32>(), true);
  }
  checkScalars();
  checkSigns(true);
  checkSigns(false);
  checkVectors();
  checkFlags(round++);
  checkMatrices();
  checkTablesOfBytes();
  checkLoops();
}
