#include "tessera/Cores/Datapath/Convert.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>
#include <span>

namespace tessera::datapath {
namespace {

enum RoundingBit : uint32_t { kUp = 1, kFlipIfNegative = 2, kFlipIfOdd = 4, kNearest = 8 };
enum SaturationBit : uint32_t { kSaturates = 1, kSymmetric = 2 };

constexpr int kFractionBits = 23;

/// Divides by 2 to the `shift`, which is at least 1 and at most the type's bits less 2.
template <typename T>
T roundOff(T value, int shift, uint32_t mode) {
  const T floor = value >> shift, fraction = (T{1} << shift) - 1;
  const T up =
      (mode & kUp) ^ (mode / kFlipIfNegative & (value < 0)) ^ (mode / kFlipIfOdd & floor & 1);
  const T bias = mode & kNearest ? fraction / 2 + up : fraction & -up;
  return floor + (((value & fraction) + bias) >> shift);
}

struct LaneRange {
  LaneRange(Lane lane, uint32_t saturation)
      : high(lane.isSigned ? llvm::maxIntN(lane.bits) : int64_t(llvm::maxUIntN(lane.bits))),
        low(lane.isSigned ? -high - !(saturation & kSymmetric) : 0),
        saturates(saturation & kSaturates) {}

  int64_t fit(int64_t value) {
    const int64_t held = std::clamp(value, low, high);
    overflowed |= held != value;
    return saturates ? held : value;
  }
  int64_t fitRaised(int64_t value, int shift) {
    const auto raised = static_cast<int64_t>(static_cast<uint64_t>(value) << shift);
    if (raised >> shift == value)
      return fit(raised);
    overflowed = true;
    return !saturates ? raised : value < 0 ? low : high;
  }

  int64_t high, low;
  bool saturates;
  bool overflowed = false;
};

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

Support Narrowing::support() const {
  const bool isRounding = rounding < kFlipIfOdd || (rounding >= kNearest && rounding <= 13);
  return isRounding && saturation != kSymmetric ? Support::Defined : Support::Reserved;
}

bool shiftRoundSaturate(Bytes sums, unsigned sumBits, uint32_t shift, bool isSigned, Narrowing mode,
                        Result result) {
  constexpr int kGuardBits = 4;
  const int distance = static_cast<int>((shift + kGuardBits) % 64) - kGuardBits;
  Numbers numbers;
  const unsigned count = readLanes(sums, {sumBits, true}, numbers);
  const unsigned bits = result.size() * 8 / count;
  LaneRange range({bits, isSigned}, mode.saturation);
  for (int64_t &number : std::span(numbers.data(), count))
    number = distance > 0 ? range.fit(roundOff(number, distance, mode.rounding))
                          : range.fitRaised(number, -distance);
  writeLanes(numbers, bits, result);
  return range.overflowed;
}

bool shiftUp(Bytes vector, bool isSigned, uint32_t shift, Narrowing mode, unsigned sumBits,
             Result sums) {
  const unsigned count = Lane{sumBits}.countIn(sums);
  Numbers numbers;
  readLanes(vector, {static_cast<unsigned>(vector.size() * 8 / count), isSigned}, numbers);
  LaneRange range({sumBits, true}, mode.saturation & kSaturates);
  for (int64_t &number : std::span(numbers.data(), count))
    number = range.fitRaised(number, static_cast<int>(shift % 64));
  writeLanes(numbers, sumBits, sums);
  return range.overflowed;
}

void pack(Bytes vector, Lane narrow, Narrowing mode, Result result) {
  Numbers numbers;
  const unsigned count = readLanes(vector, {2 * narrow.bits, narrow.isSigned}, numbers);
  LaneRange range(narrow, mode.saturation);
  for (int64_t &number : std::span(numbers.data(), count))
    number = range.fit(number);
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
        std::abs(roundOff(bits < 0 ? -magnitude : magnitude, 16, rounding)) | (top & kSign);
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
        const int32_t byte =
            roundOff(bits < 0 ? -magnitude : magnitude,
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
