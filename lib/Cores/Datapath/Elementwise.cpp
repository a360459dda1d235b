#include "tessera/Cores/Datapath/Elementwise.h"

#include <algorithm>

namespace tessera::datapath {
namespace {

struct LanePairs {
  LanePairs(Lane lane, Bytes first, Bytes second) : count(readLanes(first, lane, a)) {
    if (second.empty())
      std::fill_n(b.begin(), count, 0);
    else
      readLanes(second, lane, b);
  }

  Numbers a, b;
  unsigned count;
};

int64_t combineLane(LaneOperation operation, int64_t a, int64_t b, bool isChosen) {
  switch (operation) {
  case LaneOperation::Add:
    return a + b;
  case LaneOperation::Subtract:
    return a - b;
  case LaneOperation::SubtractOrZero:
    return std::max<int64_t>(a - b, 0);
  case LaneOperation::Maximum:
    return std::max(a, b);
  case LaneOperation::Minimum:
    return std::min(a, b);
  case LaneOperation::And:
    return a & b;
  case LaneOperation::Or:
    return a | b;
  case LaneOperation::Absolute:
    return std::abs(a);
  case LaneOperation::Negate:
    return -a;
  case LaneOperation::Invert:
    return ~a;
  case LaneOperation::AddOrSubtract:
    return isChosen ? a - b : a + b;
  case LaneOperation::Select:
    return isChosen ? b : a;
  }
  llvm_unreachable("every operation is handled");
}

bool holds(Comparison comparison, int64_t a, int64_t b) {
  switch (comparison) {
  case Comparison::Less:
    return a < b;
  case Comparison::GreaterOrEqual:
    return a >= b;
  case Comparison::Greater:
    return a > b;
  case Comparison::Equal:
    return a == b;
  }
  llvm_unreachable("every comparison is handled");
}

} // namespace

void combine(LaneOperation operation, Lane lane, Bytes a, Bytes b, uint64_t choices,
             Result result) {
  LanePairs lanes(lane, a, b);
  for (unsigned i = 0; i < lanes.count; ++i)
    lanes.a[i] = combineLane(operation, lanes.a[i], lanes.b[i], choices >> i & 1);
  writeLanes(lanes.a, lane.bits, result);
}

uint64_t compare(Comparison comparison, Lane lane, Bytes a, Bytes b) {
  const LanePairs lanes(lane, a, b);
  uint64_t answers = 0;
  for (unsigned i = 0; i < lanes.count; ++i)
    answers |= uint64_t{holds(comparison, lanes.a[i], lanes.b[i])} << i;
  return answers;
}

uint64_t compareBfloats(Comparison comparison, Bytes a, Bytes b) {
  constexpr int64_t kMagnitude = 0x7FFF, kInfinity = 0x7F80;
  const auto rank = [](int64_t bits) { return bits < 0 ? ~(bits & kMagnitude) : bits; };
  const auto isNumber = [](int64_t bits) { return (bits & kMagnitude) <= kInfinity; };
  const LanePairs lanes({16, true}, a, b);
  uint64_t answers = 0;
  for (unsigned i = 0; i < lanes.count; ++i)
    if (isNumber(lanes.a[i]) && isNumber(lanes.b[i]))
      answers |= uint64_t{holds(comparison, rank(lanes.a[i]), rank(lanes.b[i]))} << i;
  return answers;
}

} // namespace tessera::datapath
