// Tables that a vector of indices looks into.
#pragma once

#include "multiply.hpp"

namespace aie {

/// What an index outside the table does: stop at its ends, or keep only its low bits.
enum class lut_oor_policy { saturate, truncate };

/// Each run of the table stands twice in a row, and there are two such tables.
template <unsigned ParallelAccesses, typename OffsetType, typename SlopeType = OffsetType>
class lut {
  static_assert(ParallelAccesses == 4, "the device's lookups take only an aie::lut<4, ...>");

public:
  using offset_type = OffsetType;
  using slope_type = SlopeType;

  lut(unsigned elems, const void *ab, const void *cd) : elems(elems), copies{ab, cd} {}

  // The rest is for the API's own use.

  template <typename Entry>
  Entry entry(int64_t index, lut_oor_policy policy, unsigned lane) const {
    const unsigned inside = policy == lut_oor_policy::truncate ? index & (elems - 1)
                            : index < 0                        ? 0
                            : index >= elems                   ? elems - 1
                                                               : index;
    const unsigned byte = detail::placeInTable(inside * sizeof(Entry), lane);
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
    // A table holds bytes in 16 bits each.
    using Wanted = typename Table::offset_type;
    using Value = std::conditional_t<sizeof(Wanted) == 1,
                                     detail::Integer<16, std::is_signed_v<Wanted>>, Wanted>;
    detail::spend<Elems / 4, Elems / 4>();
    // The device narrows the input to an address by the rounding mode, and so may round up to the
    // next entry. An entry takes twice its size.
    constexpr int kAddressBits = __builtin_ctz(2 * sizeof(Value));
    const auto steps =
        detail::shiftDown(detail::convert<int64_t>(input.lanes()), int(stepBits) - kAddressBits) >>
        kAddressBits;
    typename vector<Value, Elems>::Lanes values;
    for (unsigned lane = 0; lane < Elems; ++lane)
      values[lane] = table.template entry<detail::Held<Value>>(steps[lane] + bias, Policy, lane);
    if constexpr (sizeof(Wanted) == 1)
      return vector<Value, Elems>::ofLanes(values).pack();
    else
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
      : std::is_same_v<T, int8>   ? std::is_same_v<Offset, int8>
                                  : std::is_same_v<T, int16> && detail::OneOf<Offset, int16, int32>,
      "aie::linear_approx takes int8 with a table of int8, int16 with one of int16 or int32, or "
      "bfloat16 with float offsets");
  struct Line {
    Offset slope;
    Offset offset;
  };

public:
  linear_approx(const Table &table, int stepBits, int bias = 0, int shiftOffset = 0)
      : table(table), stepBits(stepBits), bias(bias), shiftOffset(shiftOffset) {}

  template <unsigned Elems>
  auto compute(const vector<T, Elems> &input) const {
    using Sums = accum<std::conditional_t<detail::Float<T>, accfloat,
                                          std::conditional_t<sizeof(T) == 1, acc32, acc64>>,
                       Elems>;
    detail::spend<Elems / 2, Elems / 4>();
    const auto x = input.numbers();
    typename Sums::Lanes sums;
    for (unsigned lane = 0; lane < Elems; ++lane)
      sums[lane] = at(x[lane], lane);
    return Sums(detail::settled(sums));
  }

private:
  Line lineAt(int64_t step, unsigned lane) const {
    return table.template entry<Line>(step + bias, lut_oor_policy::saturate, lane);
  }
  float at(float x, unsigned lane) const {
    const Line line = lineAt(detail::flooredToInt(detail::Lanes<float, 2>{x}, -stepBits)[0], lane);
    // The slope is the bfloat16 in the upper half of its word.
    return __builtin_bit_cast(float, __builtin_bit_cast(uint32_t, line.slope) & 0xFFFF0000) * x +
           line.offset;
  }
  int64_t at(std::integral auto x, unsigned lane) const {
    // The index becomes unsigned, so one before the table wraps to its end unless it saturates.
    const bool wraps = (x >> stepBits) + bias < 0 && detail::saturation() == detail::kWrap;
    const Line line = lineAt(wraps ? UINT32_MAX : int64_t(x >> stepBits), lane);
    return int64_t(line.slope) * (x & ((1 << stepBits) - 1)) +
           (int64_t(line.offset) << shiftOffset);
  }

  Table table;
  int stepBits;
  int bias;
  int shiftOffset;
};

} // namespace aie
