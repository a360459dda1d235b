// Tables that a vector of indices looks into.
#pragma once

#include "multiply.hpp"

namespace aie {

/// What an index outside the table does: stop at its ends, or keep only its low bits.
enum class lut_oor_policy { saturate, truncate };

/// For two accesses at once, each run of the table stands twice in a row. For four, there is a
/// second such table too.
template <unsigned ParallelAccesses, typename OffsetType, typename SlopeType = OffsetType>
class lut {
  static_assert(sizeof(OffsetType) > 1, "Tessera does not know the layout of an aie::lut of bytes");

public:
  using offset_type = OffsetType;
  using slope_type = SlopeType;

  lut(unsigned elems, const void *ab, const void *cd)
    requires(ParallelAccesses == 4)
      : elems(elems), copies{ab, cd} {}
  lut(unsigned elems, const void *table)
    requires(ParallelAccesses == 1 || ParallelAccesses == 2)
      : elems(elems), copies{table, table} {}

  // The rest is for the API's own use.

  template <typename Entry>
  Entry entry(int64_t index, lut_oor_policy policy, unsigned lane) const {
    const unsigned inside = policy == lut_oor_policy::truncate ? index & (elems - 1)
                            : index < 0                        ? 0
                            : index >= elems                   ? elems - 1
                                                               : index;
    unsigned byte = inside * sizeof(Entry);
    if (ParallelAccesses > 1)
      byte = detail::placeInTable(byte, lane);
    return detail::readBytes<Entry>(static_cast<const char *>(copies[lane / 2 % 2]) + byte);
  }

private:
  unsigned elems;
  const void *copies[2];
};

template <typename T, typename Table, lut_oor_policy Policy = lut_oor_policy::saturate>
class parallel_lookup {
  static_assert(std::is_integral_v<T>, "aie::parallel_lookup takes integers");

public:
  parallel_lookup(const Table &table, unsigned stepBits = 0, int bias = 0)
      : table(table), stepBits(stepBits), bias(bias) {}

  template <unsigned Elems>
  auto fetch(const vector<T, Elems> &input) const {
    using Value = typename Table::offset_type;
    detail::spend<Elems / 4, Elems / 4>();
    typename vector<Value, Elems>::Lanes values;
    for (unsigned lane = 0; lane < Elems; ++lane)
      values[lane] = table.template entry<detail::Held<Value>>(
          (int64_t(input.get(lane)) >> stepBits) + bias, Policy, lane);
    return vector<Value, Elems>::ofLanes(values);
  }

private:
  Table table;
  unsigned stepBits;
  int bias;
};

/// Each entry of the table is a slope and then an offset, both as wide as the offset.
template <typename T, typename Table>
class linear_approx {
  using Offset = typename Table::offset_type;
  static_assert(
      std::is_same_v<T, bfloat16> ? std::is_same_v<Offset, float>
                                  : std::is_same_v<T, int16> && std::is_integral_v<Offset>,
      "aie::linear_approx takes int16 with an integer table, or bfloat16 with float offsets");
  struct Line {
    Offset slope;
    Offset offset;
  };

public:
  linear_approx(const Table &table, int stepBits, int bias = 0, int shiftOffset = 0)
      : table(table), stepBits(stepBits), bias(bias), shiftOffset(shiftOffset) {}

  template <unsigned Elems>
  auto compute(const vector<T, Elems> &input) const {
    using Sums = accum<std::conditional_t<detail::Float<T>, accfloat, acc64>, Elems>;
    detail::spend<Elems / 2, Elems / 4>();
    const auto x = input.numbers();
    typename Sums::Lanes sums;
    for (unsigned lane = 0; lane < Elems; ++lane)
      sums[lane] = at(x[lane], lane);
    return Sums(sums);
  }

private:
  Line lineAt(int64_t step, unsigned lane) const {
    return table.template entry<Line>(step + bias, lut_oor_policy::saturate, lane);
  }
  float at(float x, unsigned lane) const {
    const detail::Lanes<float, 2> steps{__builtin_floorf(x * detail::powerOfTwo(-stepBits))};
    const Line line = lineAt(detail::wholeToInt(steps)[0], lane);
    // The slope is the bfloat16 in the upper half of its word.
    return __builtin_bit_cast(float, __builtin_bit_cast(uint32_t, line.slope) & 0xFFFF0000) * x +
           line.offset;
  }
  int64_t at(int16 x, unsigned lane) const {
    const Line line = lineAt(x >> stepBits, lane);
    return int64_t(line.slope) * (x & ((1 << stepBits) - 1)) +
           (int64_t(line.offset) << shiftOffset);
  }

  Table table;
  int stepBits;
  int bias;
  int shiftOffset;
};

} // namespace aie
