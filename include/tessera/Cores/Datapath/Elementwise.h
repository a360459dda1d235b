// Operations on the lanes of one or two vectors, each of which also answers a question per lane.
#pragma once

#include "tessera/Cores/Datapath/Lanes.h"

namespace tessera::datapath {

enum class LaneOperation : uint8_t {
  Add,
  Subtract,
  SubtractOrZero, ///< Zero where the second is greater.
  Maximum,
  Minimum,
  And,
  Or,
  Absolute,
  Negate,
  Invert,
  AddOrSubtract, ///< Subtracts where the lane's choice is set.
  Select,        ///< Takes the second where the lane's choice is set.
};

/// Of the first operand with the second.
enum class Comparison : uint8_t { Less, GreaterOrEqual, Greater, Equal };

/// `choices` has a bit for each lane. `b` may be empty, which stands for zeros.
void combine(LaneOperation operation, Lane lane, Bytes a, Bytes b, uint64_t choices, Result result);
/// Gives a bit for each lane.
uint64_t compare(Comparison comparison, Lane lane, Bytes a, Bytes b);

/// The comparator of bfloat16 puts -0 below +0, and finds nothing true of a NaN.
uint64_t compareBfloats(Comparison comparison, Bytes a, Bytes b);

} // namespace tessera::datapath
