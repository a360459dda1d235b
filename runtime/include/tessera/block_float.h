// AIE2P's block floating point: eight signed bytes that share an exponent.
#pragma once

#include "arithmetic_intrinsics.h"
#include "matrix_product.h"
#include "narrowing.h"

/// Only ever pointed to. A block takes nine bytes, and a pointer counts single bytes.
struct bfp16ebs8 {};

namespace aie::detail {

constexpr unsigned kBlockLanes = 8;

/// Element i is mantissa[i] times 2 to the (exponent[i / 8] - 133).
template <unsigned N>
struct __attribute__((packed)) Blocks {
  Lanes<int8_t, N> mantissa;
  Lanes<uint8_t, N / kBlockLanes> exponent;
};

/// Gives each lane the largest value of its block.
template <HostVector V>
V blockMaximum(V lanes) {
  constexpr unsigned kN = kCount<V>;
  lanes = __builtin_elementwise_max(lanes, pick<kN, [](unsigned i) { return i ^ 1; }>(lanes));
  lanes = __builtin_elementwise_max(lanes, pick<kN, [](unsigned i) { return i ^ 2; }>(lanes));
  return __builtin_elementwise_max(lanes, pick<kN, [](unsigned i) { return i ^ 4; }>(lanes));
}

/// A block takes the largest exponent of its members, and they round by the core's mode.
template <HostVector V>
Blocks<kCount<V>> toBlocks(V values) {
  constexpr unsigned kN = kCount<V>;
  using Words = Lanes<int32_t, kN>;
  constexpr int kFractionBits = 23, kDroppedBits = 17;
  const Words bits = reinterpret<int32_t>(values);
  const Words exponent = bits >> kFractionBits & 0xFF;
  const Words magnitude = exponent == 0 ? Words{} : (bits & 0x7FFFFF) | 1 << kFractionBits;
  const auto mantissaFor = [&](Words shared) {
    const Words shift =
        __builtin_elementwise_min(shared - exponent + kDroppedBits, splat<Words>(31));
    return roundOff(bits < 0 ? -magnitude : magnitude, shift, rounding());
  };
  Words shared = blockMaximum(exponent);
  Words mantissa = mantissaFor(shared);
  if (__builtin_reduce_max(mantissa) > INT8_MAX) {
    shared += (blockMaximum(mantissa) > INT8_MAX) & 1;
    mantissa = mantissaFor(shared);
  }
  constexpr auto kFirstOfBlock = [](unsigned block) { return block * kBlockLanes; };
  return {convert<int8_t>(mantissa),
          convert<uint8_t>(pick<kN / kBlockLanes, kFirstOfBlock>(shared))};
}

template <unsigned N>
Lanes<float, N> fromBlocks(const Blocks<N> &blocks) {
  const auto scale = reinterpret<float>(convert<int32_t>(blocks.exponent) << 23);
  return convert<float>(blocks.mantissa) * 0x1p-6F *
         pick<N, [](unsigned i) { return i / kBlockLanes; }>(scale);
}

} // namespace aie::detail

using v64bfp16ebs8 = aie::detail::Blocks<64>;
using v128bfp16ebs8 = aie::detail::Blocks<128>;

namespace aie::detail::intrinsics {

TESSERA_LAZY v64bfp16ebs8 to_v64bfp16ebs8(IN(v64accfloat) sums) {
  spend<1>();
  return toBlocks(numbersOf(sums));
}

/// A times the transpose of B, so that blocks meet blocks.
TESSERA_LAZY v64accfloat mul_8x8_8x8T(const IN(v64bfp16ebs8) & a, const IN(v64bfp16ebs8) & b) {
  spend<1>();
  return v64accfloat(
      settled(matrixProduct<8, 8, 8>(fromBlocks(a), transposed<8, 8>(fromBlocks(b)))));
}
TESSERA_LAZY v64accfloat mac_8x8_8x8T(const IN(v64bfp16ebs8) & a, const IN(v64bfp16ebs8) & b,
                                      v64accfloat sums) {
  return add(sums, mul_8x8_8x8T(a, b));
}
TESSERA_LAZY v64accfloat msc_8x8_8x8T(const IN(v64bfp16ebs8) & a, const IN(v64bfp16ebs8) & b,
                                      v64accfloat sums) {
  return sub(sums, mul_8x8_8x8T(a, b));
}

} // namespace aie::detail::intrinsics
