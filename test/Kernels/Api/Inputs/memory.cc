#include "harness.h"

static_assert(aie::vector_ldst_align_v<int4, 32> == 16 &&
              aie::vector_ldst_align_v<float, 32> == (__AIE_ARCH__ == 20 ? 32 : 64));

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
  EXPECT(from - 1 < from && from >= from && !(from > from), true);
  EXPECT_LANES(*--from, in[112 + i]);
  EXPECT((from--)->get(1), in[113]);
  EXPECT_LANES(*(from -= 2), in[64 + i]);
  EXPECT(from - 1 - aie::cbegin_vector<16>(in), 3);
  EXPECT(aie::store_floor_v(out + 47, aie::zeros<int16, 16>()) - out, 32);
  EXPECT_LANES(aie::load_v<64>(out), i / 16 == 2 ? 0 : in[i]);
  EXPECT_FAULT(aie::load_floor_v<16>(in, 0));

  EXPECT_LANES(aie::load_unaligned_v<16>(in + 4, 4), in[4 + i]);
  EXPECT_FAULT(aie::load_unaligned_v<16>(in + 4, 8));
  EXPECT_FAULT(aie::store_unaligned_v(out + 1, aie::zeros<int16, 16>(), 2));
  EXPECT_FAULT(aie::load_v<8>(in + 4));
  EXPECT_FAULT(aie::store_v(out + 8, aie::zeros<int16, 16>()));
  EXPECT_FAULT(aie::begin_vector<16>(in + 1));
  // Only AIE2P has accesses of 512 bits.
  if (__AIE_ARCH__ == 20)
    EXPECT_LANES(aie::load_v<32>(in + 16), in[16 + i]);
  else
    EXPECT_FAULT(aie::load_v<32>(in + 16));
}

constexpr unsigned kRunBytes = __AIE_ARCH__ == 20 ? 16 : 32;

/// Fills `table` with each run of `values` twice.
void layOut(void *table, const void *values, unsigned bytes) {
  for (unsigned run = 0; run < 2 * bytes / kRunBytes; ++run)
    memcpy(static_cast<char *>(table) + run * kRunBytes,
           static_cast<const char *>(values) + run / 2 * kRunBytes, kRunBytes);
}

void checkTables() {
  const auto values = randomVector<int16, 32>();
  const auto input = randomVector<int8, 32>();
  int16 table[64];
  layOut(table, &values, sizeof values);
  using Table = aie::lut<4, int16>;
  // The input becomes an address, with four bytes for each entry, by the rounding mode.
  EXPECT_LANES((aie::parallel_lookup<int8, Table>(Table(32, table, table), 4, 4).fetch(input)),
               values[std::clamp<int>(floorl(rounded(input[i] / 4.0L) / 4) + 4, 0, 31)]);
  EXPECT_LANES(
      (aie::parallel_lookup<int8, Table, aie::lut_oor_policy::truncate>({32, table, table}).fetch(input)),
      values[input[i] & 31]);

  const auto x = randomVector<int16, 16>();
  const auto line = [&](unsigned i) {
    const int index = (x[i] >> 11) + 8;
    const bool wraps = aie::get_saturation() == aie::saturation_mode::none;
    return 2 * (index < 0 && wraps ? 15 : std::clamp(index, 0, 15));
  };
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

void checkTableLoads() {
  const auto words = randomVector<uint32, 64>();
  const auto shorts = words.cast_to<uint16>();
  alignas(aie::vector_decl_align) uint16 ab[256], cd[256];
  layOut(ab, &words, sizeof words);
  layOut(cd, &words, sizeof words);
  // Offsets count from the middle of the table, and their lowest bits are ignored.
  const v16int32 offsets = v16int32(randomVector<int32, 16>()) % 256;
  v64int8 low, high, only;
  load_lut_2x_int8(ab + 128, cd + 128, offsets, low, high);
  load_lut_int8(ab + 128, cd + 128, v16uint32(offsets), only);
  EXPECT_LANES(v64uint16(concat(low, high)), i % 4 ? 0 : shorts[64 + (offsets[i / 4] >> 2)]);
  EXPECT_LANES(only, low[i]);

  v32bfloat16 first, second, alone;
  load_lut_2x_float(ab + 128, cd + 128, offsets, first, second);
  load_lut_float(ab + 128, cd + 128, offsets, alone);
  EXPECT_LANES(v32uint32(concat(first, second)), words[32 + (offsets[i / 2] >> 4) * 2 + i % 2]);
  EXPECT_LANES(v16uint32(alone), v16uint32(first)[i]);
  EXPECT_FAULT(load_lut_int8(ab + 8, cd, offsets, only));

  // Four lanes in a row read four different copies.
  for (unsigned i = 0; i < 256; ++i)
    ab[i] = i, cd[i] = 1000 + i;
  load_lut_int8(ab, cd, undef_v16int32(), only);
  EXPECT_LANES(v32uint16(only), i % 4 ? 0 : i / 8 % 2 * 1000 + i / 4 % 2 * kRunBytes / 2);
}

void checkRings() {
  alignas(aie::vector_decl_align) int16 data[96];
  for (int i = 0; i < 96; ++i)
    data[i] = i;
  auto fixed = aie::begin_circular<5>(data);
  auto sized = aie::cbegin_circular(data + 2, data, 7);
  auto vectors = aie::cbegin_vector_circular<16, 48>(data);
  auto offset = aie::begin_vector_circular<16>(data + 32, data, 96);
  for (int step = 0; step < 20; ++step) {
    EXPECT(*fixed++, step % 5);
    EXPECT(*++sized, (step + 3) % 7);
    EXPECT_LANES(*vectors++, step % 3 * 16 + i);
    EXPECT((offset++)->get(1), (step + 2) % 6 * 16 + 1);
  }
  EXPECT(fixed == aie::begin_circular<5>(data), true);

  auto jumps = aie::begin_random_circular(data, 7);
  EXPECT(*(jumps -= 15), 6);
  EXPECT(*(jumps + 23) + 10 * jumps[-13], 1);
  EXPECT(*--aie::cbegin_random_circular<7>(data + 1, data), 0);
  EXPECT_LANES(*(aie::cbegin_vector_random_circular<32>(data, 96) - 1), 64 + i);
  auto writer = aie::begin_vector_random_circular<32, 96>(data);
  writer--;
  *writer = aie::zeros<int16, 32>();
  EXPECT(data[63] + data[64] + data[95], 63);

  EXPECT_FAULT(aie::begin_circular(data, size_t(0)));
  EXPECT_FAULT(aie::begin_vector_circular<16>(data, 40));
  EXPECT_FAULT((aie::begin_vector_circular<16, 32>(data + 1)));
}

void checkStreams() {
  alignas(aie::vector_decl_align) int32 in[256], out[256] = {};
  for (int i = 0; i < 256; ++i)
    in[i] = i;
  aie::vector<int32, 8> v;
  aie::input_buffer_stream<int32, 8> reader(in);
  aie::output_buffer_stream<int32, 8> writer(out);
  reader >> v;
  writer << reader.pop() << v;
  EXPECT_LANES(aie::load_v<16>(out), i ^ 8);
  EXPECT_FAULT((aie::vector_input_buffer_stream<int32, 8>(in + 1)));
  EXPECT_FAULT((aie::vector_output_buffer_stream<int32, 8>(out + 1)));

  aie::unaligned_vector_input_buffer_stream<int32, 8> from(in + 3);
  aie::unaligned_vector_output_buffer_stream<int32, 8> to(out + 17);
  to.push(from.pop());
  to << from.pop();
  EXPECT_LANES(aie::load_v<32>(out + 16), i >= 1 && i <= 16 ? i + 2 : 0);

  auto source = aie::begin_unaligned_vector<8>(in + 1);
  auto target = aie::begin_unaligned_vector<8>(out + 65);
  *target++ = *source++;
  *target = *aie::cbegin_unaligned_vector<8>(in + 9);
  EXPECT_LANES(aie::load_v<16>(out + 64), i);
  EXPECT(source == aie::begin_unaligned_vector<8>(in + 9), true);
  EXPECT(aie::begin(in, 256)[5] + *aie::cbegin(in + 2, 254), 7);
}

void checkTensors() {
  using aie::tensor_dim;
  alignas(aie::vector_decl_align) int32 data[512];
  for (int i = 0; i < 512; ++i)
    data[i] = i / 4;
  const int32 *const in = data;
  auto line =
      aie::make_tensor_buffer_stream(in, aie::make_tensor_descriptor<int32, 4>(tensor_dim(2, 3)));
  auto cube = aie::make_restrict_tensor_buffer_stream(
      in + 8, aie::make_tensor_descriptor<int32, 4>(tensor_dim(2, 20), tensor_dim(2, 0),
                                                    tensor_dim(3, -1)));
  auto outer = aie::make_tensor_buffer_stream(
      in,
      aie::make_tensor_descriptor<int32, 4>(tensor_dim(3, 30), tensor_dim(2, 1), tensor_dim(3, 5),
                                            tensor_dim(2, 2), tensor_dim(2, 11)));
  for (int n = 0; n < 18; ++n) {
    EXPECT_LANES(line.pop(), 3 * n);
    EXPECT_LANES(cube.pop(), 2 + n / 6 * 20 - n % 3);
    auto inner = outer.pop();
    for (int m = 0; m < 4; ++m)
      EXPECT_LANES(inner.pop(), n / 6 * 30 + n / 3 % 2 + n % 3 * 5 + m / 2 * 2 + m % 2 * 11);
  }
  auto columns = aie::make_tensor_buffer_stream(
      data, aie::make_tensor_descriptor<int32, 4>(tensor_dim(2, 1), tensor_dim(2, 2)));
  for (int n = 0; n < 4; ++n)
    columns << aie::broadcast<int32, 4>(n);
  EXPECT_LANES(aie::load_v<16>(data), i / 8 + i / 4 % 2 * 2);
}

void checkAddressing() {
  int32 data[200];
  dims_2d_t plane = dims_2d_from_steps(3, 8, -4), rows = dims_2d_from_steps(1, 99, 2);
  dims_3d_t cube = dims_3d_from_steps(2, 4, 3, 0, 40), elements = dims_3d_from_steps(3, 1, 2, 7, 9);
  addr_t counts[3] = {};
  int32 *a = data + 50, *b = data, *c = data, *d = data, *e = data, *f = data;
  for (int n = 0; n < 20; ++n) {
    EXPECT(a - data, 50 + n % 3 * 2 - n / 3);
    EXPECT(b - data, 2 * n);
    EXPECT(c - data, n % 2 + n / 6 * 10);
    EXPECT(d - data, n % 3 + n / 3 % 2 * 7 + n / 6 * 9);
    EXPECT(e - data, n % 4 + n / 4 * 8);
    EXPECT(f - data, n % 2 + n / 2 % 3 * 3 + n / 6 * 12);
    a = add_2d_byte(a, plane);
    b = add_2d_ptr(b, rows);
    c = add_3d_byte(c, cube);
    d = add_3d_ptr(d, elements);
    e = add_2d_ptr(e, 5, 3, counts[0], 1);
    f = add_3d_byte(f, 20, 1, counts[1], 4, 2, counts[2], 8);
  }
}

void checkLoops() {
  int digits = 0;
  const auto append = [&](int digit) { digits = 10 * digits + digit; };
  aie::unroll_for<int, 1, 8, 3>(append);
  aie::unroll_for<int, 9, 5, -2>(append);
  aie::unroll_for<unsigned, 4, 4>(append);
  aie::unroll_for<unsigned, 5, 2>(append);
  aie::unroll_times<2>([&](auto index) { append(std::integral_constant<int, index>()); });
  EXPECT(digits, 1479701);

  digits = 0;
  aie::pipelined_loop<3, aie::loop_options{.peel_front = 1, .peel_back = 1}>(4, append);
  aie::pipelined_loop<1, aie::LoopOptions{}>(2, [&] { append(9); });
  aie::unroll_times<1>([&] { append(8); });
  EXPECT(digits, 123998);
  EXPECT_FAULT(aie::pipelined_loop<3>(2, append));
}

void checkAll() {
  checkMemory();
  checkTables();
  checkTableLoads();
  checkRings();
  checkStreams();
  checkTensors();
  checkAddressing();
  checkLoops();
}
