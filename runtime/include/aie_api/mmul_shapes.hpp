// The shapes that aie::mmul has on this architecture, and the width of their sums.
#pragma once

#include "types.hpp"

namespace aie::detail {

enum class Factor {
  Int4,
  Int8,
  Int16,
  Int32,
  Bfloat,
  Float,
  Blocks,
  SparseInt8,
  SparseInt16,
  SparseBfloat
};

template <typename T>
constexpr Factor kFactorOf = !Element<T>                   ? Factor::Blocks
                             : std::is_same_v<T, bfloat16> ? Factor::Bfloat
                             : std::is_same_v<T, float>    ? Factor::Float
                             : FourBit<T>                  ? Factor::Int4
                             : sizeof(T) == 1              ? Factor::Int8
                             : sizeof(T) == 2              ? Factor::Int16
                                                           : Factor::Int32;

template <typename T>
constexpr Factor kSparseFactorOf = std::is_same_v<T, bfloat16> ? Factor::SparseBfloat
                                   : sizeof(T) == 1            ? Factor::SparseInt8
                                                               : Factor::SparseInt16;

struct MatrixShape {
  unsigned m, k, n;
  bool operator==(const MatrixShape &) const = default;
};

struct MatrixFamily {
  Factor a, b;
  /// The width of the accumulator tag that these shapes ask for, or 0 if any will do.
  unsigned tagBits;
  /// The hardware's mode decides this, and not the tag.
  unsigned sumBits;
  MatrixShape shapes[9];
};

/// The width of the sums, or 0 if the device has no such product.
consteval unsigned matrixSumBits(Factor a, Factor b, MatrixShape wanted, unsigned tagBits) {
  using enum Factor;
  constexpr MatrixFamily kFamilies[] = {
  // clang-format off
#if __AIE_ARCH__ == 20
      {Int8, Int4, 32, 32, {{4, 16, 8}, {8, 16, 8}, {4, 32, 8}}},
      {Int8, Int8, 32, 32, {{4, 8, 4}, {4, 16, 4}, {8, 8, 4}, {2, 8, 8}, {4, 8, 8}, {8, 8, 8},
                            {1, 16, 8}, {2, 16, 8}, {4, 16, 8}}},
      {Int8, Int16, 32, 64, {{4, 4, 4}, {4, 4, 8}}},
      {Int16, Int8, 32, 32, {{4, 4, 4}, {8, 4, 4}, {4, 4, 8}, {8, 4, 8}}},
      {Int16, Int8, 32, 64, {{4, 8, 4}, {2, 8, 8}}},
      {Int16, Int16, 0, 64, {{4, 4, 4}, {2, 4, 8}, {4, 4, 8}}},
      {Int16, Int32, 64, 64, {{4, 4, 4}, {2, 4, 8}}},
      {Int32, Int16, 64, 64, {{4, 2, 4}, {4, 4, 4}, {4, 1, 8}, {2, 4, 8}, {4, 4, 8}}},
      {Int32, Int32, 64, 64, {{4, 2, 4}, {8, 2, 4}, {4, 4, 4}, {4, 1, 8}}},
      {Int16, SparseInt8, 32, 64, {{2, 16, 8}, {4, 16, 8}}},
      {Bfloat, SparseBfloat, 32, 32, {{4, 16, 4}}},
#else
      {Int16, SparseInt8, 0, 64, {{2, 16, 8}, {4, 16, 8}}},
      {Int8, Int4, 32, 32, {{4, 16, 16}}},
      {Int8, Int8, 32, 32, {{2, 8, 8}, {4, 8, 8}, {8, 8, 8}, {4, 16, 8}}},
      {Int8, Int16, 32, 32, {{8, 2, 8}}},
      {Int8, Int16, 32, 64, {{4, 4, 8}}},
      {Int16, Int8, 32, 32, {{4, 4, 8}, {8, 4, 8}}},
      {Int16, Int8, 0, 64, {{4, 8, 8}}},
      {Int16, Int16, 0, 64, {{2, 4, 8}, {4, 4, 8}}},
      {Int16, Int32, 64, 64, {{4, 4, 8}}},
      {Int32, Int16, 64, 64, {{4, 1, 8}, {4, 2, 8}, {2, 4, 8}, {4, 4, 8}}},
      {Int32, Int32, 64, 64, {{4, 4, 4}, {4, 1, 8}, {4, 2, 8}, {8, 2, 8}, {4, 4, 8}}},
      {Bfloat, Blocks, 32, 32, {{8, 8, 8}}},
      {Blocks, Blocks, 32, 32, {{8, 8, 8}, {8, 8, 16}}},
#endif
      {Int8, SparseInt8, 32, 32, {{4, 16, 8}, {8, 16, 8}}},
      {Int16, SparseInt16, 0, 64, {{2, 8, 8}, {4, 8, 8}}},
      {Int16, Int16, 32, 32, {{8, 1, 8}, {4, 2, 8}, {8, 2, 8}}},
      {Bfloat, Bfloat, 32, 32, {{4, 8, 4}, {8, 8, 4}, {8, 1, 8}, {4, 8, 8}, {8, 8, 8}}},
      {Float, Float, 32, 32, {{4, 1, 4}, {4, 8, 4}, {4, 1, 8}}},
      // clang-format on
  };
  for (const MatrixFamily &family : kFamilies)
    if (family.a == a && family.b == b && (family.tagBits == 0 || family.tagBits == tagBits))
      for (const MatrixShape &shape : family.shapes)
        if (shape == wanted)
          return family.sumBits;
  return 0;
}

} // namespace aie::detail
