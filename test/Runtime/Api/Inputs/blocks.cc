#include "harness.h"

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

static_assert(sizeof(v64bfp16ebs8) == 72 && sizeof(v128bfp16ebs8) == 144);

void checkAll() {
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
  EXPECT(blocksA.memory_bytes(), 72);
  aie::block_vector_output_buffer_stream<bfp16ebs8, 64> out(reinterpret_cast<bfp16ebs8 *>(memory));
  out.push_seek(blocksA, 1);
  out << blocksB;
  EXPECT_LANES(Sums(blocksA),
               ldexpl(int8_t(memory[i / 8 * 9 + 1 + i % 8]), memory[i / 8 * 9] - 133));
  aie::block_vector_input_buffer_stream<bfp16ebs8, 64> in(reinterpret_cast<bfp16ebs8 *>(memory));
  const auto loadedA = in.pop_seek(1);
  aie::block_vector<bfp16ebs8, 64> loadedB;
  in >> loadedB;

  aie::vector<float, 64> keptA, keptB;
  for (unsigned i = 0; i < 64; ++i) {
    keptA[i] = quantized(a, i);
    keptB[i] = quantized(b, i, 8);
  }
  const auto dot = [&](unsigned i) { return dotProduct<Sums>(keptA, keptB, 8, 8, i); };
  EXPECT_LANES(mac_8x8_8x8T(loadedA, loadedB, Sums(b)), exact(b[i]) + dot(i));
  EXPECT_LANES(msc_8x8_8x8T(loadedA, loadedB, mul_8x8_8x8T(loadedA, loadedB)), 0);
  aie::mmul<8, 8, 8, bfloat16, bfp16ebs8> mixed;
  mixed.mul(a, aie::op_transpose(loadedB));
  EXPECT_LANES(mixed.to_accum(), dot(i));
  aie::mmul<8, 8, 8, bfp16ebs8> ofBlocks;
  ofBlocks.mul(loadedA, aie::op_transpose(loadedB));
  EXPECT_LANES(ofBlocks.to_accum(), dot(i));
  aie::mmul<8, 8, 8, bfloat16, bfloat16> emulated;
  emulated.mul(a, b);
  EXPECT_LANES(emulated.to_accum(), dot(i));
}
