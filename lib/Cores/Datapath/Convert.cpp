#include "tessera/Cores/Datapath/Convert.h"

#include "tessera/Cores/Datapath/HostVectors.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>
#include <span>

namespace tessera::datapath {
namespace {

enum RoundingBit : uint32_t { kUp = 1, kFlipIfNegative = 2, kFlipIfOdd = 4, kNearest = 8 };
enum SaturationBit : uint32_t { kSaturates = 1, kSymmetric = 2 };

constexpr int kFractionBits = 23;

/// Divides by 2 to the `shift`, which is at least 1 and at most the bits of `Number` less 2. `T` is
/// a number, or a vector of them.
template <typename Number, typename T>
[[gnu::always_inline]] inline T roundOff(T value, int shift, uint32_t mode) {
  const auto bit = [mode](RoundingBit which) -> Number { return (mode & which) != 0; };
  const Number fraction = (Number{1} << shift) - 1;
  const T floor = value >> shift, sign = value >> (8 * sizeof(Number) - 1);
  const T up = bit(kUp) ^ (bit(kFlipIfNegative) & sign) ^ (bit(kFlipIfOdd) & floor);
  const T bias = mode & kNearest ? fraction / 2 + up : fraction & -up;
  return floor + (((value & fraction) + bias) >> shift);
}

struct LaneRange {
  LaneRange(Lane lane, uint32_t saturation)
      : high(lane.isSigned ? llvm::maxIntN(lane.bits) : int64_t(llvm::maxUIntN(lane.bits))),
        low(lane.isSigned ? -high - !(saturation & kSymmetric) : 0),
        saturates(saturation & kSaturates) {}

  int64_t high, low;
  bool saturates;
};

/// What happens to each lane between two widths.
struct Rescaling {
  LaneRange range;
  int rightShift; ///< Negative for one to the left.
  uint32_t rounding;
};

/// Returns whether a lane did not fit.
template <typename From, typename To>
[[gnu::always_inline]] inline bool rescaleLanes(Bytes from, const Rescaling &how, uint8_t *to) {
  constexpr unsigned kLanes = 8;
  using Wide = HostVector<int64_t, kLanes>;
  const Wide low = Wide{} + how.range.low, high = Wide{} + how.range.high;
  const auto [range, shift, rounding] = how;
  Wide misfits{};
  for (size_t i = 0; i < from.size() / sizeof(From); i += kLanes) {
    const Wide lanes =
        __builtin_convertvector(loadVector<From, kLanes>(&from[i * sizeof(From)]), Wide);
    Wide scaled = lanes, lost{};
    if (shift > 0) {
      scaled = roundOff<int64_t>(lanes, shift, rounding);
    } else if (shift < 0) {
      scaled = Wide(HostVector<uint64_t, kLanes>(lanes) << -shift);
      lost = scaled >> -shift != lanes;
    }
    const Wide held = __builtin_elementwise_min(__builtin_elementwise_max(scaled, low), high);
    misfits |= lost | (held ^ scaled);
    if (range.saturates)
      scaled = lost ? (lanes < 0 ? low : high) : held;
    storeVector(to + i * sizeof(To), __builtin_convertvector(scaled, HostVector<To, kLanes>));
  }
  return __builtin_reduce_or(misfits != 0) != 0;
}

template <typename From, typename To>
bool rescale(Bytes from, const Rescaling &how, Result to) {
  return Widest<rescaleLanes<From, To>>::variant()(from, how, to.data());
}

template <typename Narrow, typename Sum>
bool widenLanes(Bytes vector, bool isSigned, const Rescaling &how, Result sums) {
  return isSigned ? rescale<Narrow, Sum>(vector, how, sums)
                  : rescale<std::make_unsigned_t<Narrow>, Sum>(vector, how, sums);
}

double scaleOfFixed(uint32_t shift) { return std::ldexp(1.0, llvm::SignExtend32<6>(shift)); }

int32_t saturatedWhole(double whole) {
  return std::isnan(whole) ? INT32_MAX
                           : static_cast<int32_t>(std::clamp<double>(whole, INT32_MIN, INT32_MAX));
}

void fromBlocks(Bytes blocks, Result floats) {
  for (unsigned i = 0; i < kVectorBytes; ++i)
    setLane(floats, i,
            std::ldexp(static_cast<float>(laneAt<int8_t>(blocks, i)),
                       blocks[kVectorBytes + i / kBlockLanes] - kBlockBias));
}

} // namespace

bool shiftRoundSaturate(Bytes sums, const Shifting &shifting, Result result) {
  constexpr int kGuardBits = 4;
  const auto &[sumBits, shift, isSigned, mode] = shifting;
  const int distance = static_cast<int>((shift + kGuardBits) % 64) - kGuardBits;
  const bool halves = sums.size() == 2 * result.size();
  const Rescaling how{
      {{sumBits / (halves ? 2 : 4), isSigned}, mode.saturation}, distance, mode.rounding};
  if (sumBits == 32)
    return halves ? rescale<int32_t, int16_t>(sums, how, result)
                  : rescale<int32_t, int8_t>(sums, how, result);
  return halves ? rescale<int64_t, int32_t>(sums, how, result)
                : rescale<int64_t, int16_t>(sums, how, result);
}

bool shiftUp(Bytes vector, const Shifting &shifting, Result sums) {
  const auto &[sumBits, shift, isSigned, mode] = shifting;
  const bool doubles = sums.size() == 2 * vector.size();
  const Rescaling how{
      {{sumBits, true}, mode.saturation & kSaturates}, -static_cast<int>(shift % 64), 0};
  if (sumBits == 32)
    return doubles ? widenLanes<int16_t, int32_t>(vector, isSigned, how, sums)
                   : widenLanes<int8_t, int32_t>(vector, isSigned, how, sums);
  return doubles ? widenLanes<int32_t, int64_t>(vector, isSigned, how, sums)
                 : widenLanes<int16_t, int64_t>(vector, isSigned, how, sums);
}

void pack(Bytes vector, Lane narrow, Narrowing mode, Result result) {
  Numbers numbers;
  const unsigned count = readLanes(vector, {2 * narrow.bits, narrow.isSigned}, numbers);
  if (const LaneRange range(narrow, mode.saturation); range.saturates)
    for (int64_t &number : std::span(numbers.data(), count))
      number = std::clamp(number, range.low, range.high);
  writeLanes(numbers, narrow.bits, result);
}

void unpack(Bytes vector, Lane narrow, Result result) {
  Numbers numbers;
  readLanes(vector, narrow, numbers);
  writeLanes(numbers, 2 * narrow.bits, result);
}

void widenBfloats(Bytes bfloats, Result floats) {
  for (unsigned i = 0; i < bfloats.size() / 2; ++i)
    setLane(floats, i, uint32_t{laneAt<uint16_t>(bfloats, i)} << 16);
}

void narrowToBfloats(Bytes floats, uint32_t rounding, Result bfloats) {
  constexpr int32_t kInfinity = 0x7F800000, kSign = 0x8000, kFraction = 0x7F;
  for (unsigned i = 0; i < bfloats.size() / 2; ++i) {
    const auto bits = laneAt<int32_t>(floats, i);
    const int32_t magnitude = bits & INT32_MAX, top = bits >> 16;
    const int32_t number =
        std::abs(roundOff<int32_t>(bits < 0 ? -magnitude : magnitude, 16, rounding)) |
        (top & kSign);
    // A NaN loses its low bits, and gets one back if it would be an infinity without.
    setLane<uint16_t>(bfloats, i, magnitude > kInfinity ? top | ((top & kFraction) == 0) : number);
  }
}

void floorBfloats(Bytes bfloats, uint32_t shift, Result integers) {
  const double scale = scaleOfFixed(shift);
  widenBfloats(bfloats, integers);
  for (unsigned i = 0; i < bfloats.size() / 2; ++i)
    setLane(integers, i, saturatedWhole(std::floor(laneAt<float>(integers, i) * scale)));
}

int32_t toFixed(float number, uint32_t shift) {
  return saturatedWhole(std::nearbyint(number * scaleOfFixed(shift)));
}

float fromFixed(int32_t number, uint32_t shift) {
  return static_cast<float>(number / scaleOfFixed(shift));
}

void toBlocks(Bytes floats, unsigned sharedBy, uint32_t rounding, Result blocks) {
  std::array<uint8_t, kVectorBytes * sizeof(float)> widened;
  if (floats.size() == kBlockVectorBytes) {
    fromBlocks(floats, widened);
    floats = widened;
  }
  constexpr int kDroppedBits = 17, kLongestShift = 30;
  constexpr int32_t kOne = 1 << kFractionBits;
  const auto exponentOf = [&](unsigned i) {
    return laneAt<int32_t>(floats, i) >> kFractionBits & 0xFF;
  };
  for (unsigned first = 0; first < kVectorBytes; first += sharedBy) {
    const auto fitsUnder = [&](int shared) {
      bool fits = true;
      for (unsigned i = first; i < first + sharedBy; ++i) {
        const auto bits = laneAt<int32_t>(floats, i);
        const int32_t magnitude = exponentOf(i) == 0 ? 0 : (bits & (kOne - 1)) | kOne;
        const int32_t byte = roundOff<int32_t>(
            bits < 0 ? -magnitude : magnitude,
            std::min(shared - exponentOf(i) + kDroppedBits, kLongestShift), rounding);
        fits &= byte <= INT8_MAX;
        blocks[i] = byte;
      }
      return fits;
    };
    int shared = 0;
    for (unsigned i = first; i < first + sharedBy; ++i)
      shared = std::max(shared, exponentOf(i));
    while (!fitsUnder(shared))
      ++shared;
    std::fill_n(&blocks[kVectorBytes + first / kBlockLanes], sharedBy / kBlockLanes,
                std::min(shared, 0xFF));
  }
}

void storeBlocks(Bytes blocks, unsigned sharedBy, Result stored) {
  uint8_t *next = stored.data();
  for (unsigned first = 0; first < kVectorBytes; first += sharedBy) {
    *next++ = blocks[kVectorBytes + first / kBlockLanes];
    next = llvm::copy(blocks.slice(first, sharedBy), next);
  }
}

void loadBlocks(Bytes stored, unsigned sharedBy, Result blocks) {
  for (unsigned first = 0; first < kVectorBytes; first += kBlockLanes) {
    const Bytes run = stored.drop_front(size_t{first} / sharedBy * (sharedBy + 1));
    blocks[kVectorBytes + first / kBlockLanes] = run[0];
    std::memcpy(&blocks[first], &run[1 + first % sharedBy], kBlockLanes);
  }
}

} // namespace tessera::datapath
