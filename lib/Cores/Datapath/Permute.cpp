#include "tessera/Cores/Datapath/Permute.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::datapath {
namespace {

/// A matrix of twice a vector's size has two modes, for the halves of the result. A smaller one
/// repeats across the vector, and one of a single short row is reversed.
struct Transposition {
  unsigned bits, rows, columns;
};

// clang-format off
constexpr Transposition kTranspositions[] = {
    {8, 64, 2}, {16, 32, 2}, {32, 16, 2}, {64, 8, 2}, {128, 4, 2}, {256, 2, 2}, {128, 2, 4},
    {64, 2, 8}, {32, 2, 16}, {16, 2, 32}, {8, 2, 64}, {512, 1, 2}, {16, 16, 4}, {16, 4, 16},
    {16, 8, 4}, {16, 4, 8}, {32, 8, 4}, {32, 4, 8}, {32, 4, 4}, {8, 8, 8}, {8, 16, 4}, {8, 4, 16},
    {16, 1, 2}, {16, 4, 4}, {16, 4, 2}, {16, 2, 4}, {16, 8, 2}, {16, 2, 8}, {16, 16, 2}, {16, 2, 16},
    {8, 8, 4}, {8, 4, 8},
    // AIE2P only.
    {32, 8, 2}, {32, 2, 8}, {64, 4, 2}, {64, 2, 4}, {16, 8, 8}, {32, 1, 16}, {8, 1, 4}};
// clang-format on
constexpr unsigned kAie2Shuffles = 48, kShuffles = 56;

/// For each mode and byte of the result, its place in the two sources.
constexpr auto kShuffleSources = [] {
  std::array<std::array<uint8_t, kVectorBytes>, kShuffles> sources{};
  unsigned mode = 0;
  for (const auto [bits, rows, columns] : kTranspositions) {
    const unsigned bytes = bits / 8, elements = rows * columns;
    const bool fillsTwo = elements * bytes > kVectorBytes;
    for (unsigned byte = 0; byte < (fillsTwo ? 2 : 1) * kVectorBytes; ++byte) {
      const unsigned element = byte / bytes, inner = element % elements;
      const unsigned moved =
          rows == 1 && !fillsTwo ? columns - 1 - inner : inner % rows * columns + inner / rows;
      sources[mode + byte / kVectorBytes][byte % kVectorBytes] =
          (element - inner + moved) * bytes + byte % bytes;
    }
    mode += fillsTwo ? 2 : 1;
  }
  return sources;
}();

/// For the 16 exponents of two registers. Each has a mode for either half of the result.
constexpr Transposition kExponentTranspositions[] = {{64, 1, 2}, {32, 2, 2}, {16, 4, 2},
                                                     {8, 8, 2},  {16, 2, 4}, {8, 2, 8}};

Support shuffleExponents(uint32_t mode, Bytes low, Bytes high, Result result) {
  if (mode / 2 >= std::size(kExponentTranspositions))
    return Support::Unknown;
  const auto [bits, rows, columns] = kExponentTranspositions[mode / 2];
  const unsigned bytes = bits / 8;
  for (unsigned i = 0; i < result.size(); ++i) {
    const unsigned element = (mode % 2 * result.size() + i) / bytes;
    const unsigned source = (element % rows * columns + element / rows) * bytes + i % bytes;
    result[i] = (source < low.size() ? low : high)[source % low.size()];
  }
  return Support::Defined;
}

std::array<uint8_t, 2 * kVectorBytes> joined(Bytes low, Bytes high) {
  std::array<uint8_t, 2 * kVectorBytes> both;
  std::memcpy(both.data(), low.data(), kVectorBytes);
  std::memcpy(both.data() + kVectorBytes, high.data(), kVectorBytes);
  return both;
}

} // namespace

Support shuffle(Arch arch, uint32_t mode, Bytes low, Bytes high, Result result) {
  const uint32_t exponentMode = mode >> 8 & 0xF;
  mode %= 64;
  if (arch == Arch::AIE2 && mode >= kAie2Shuffles) {
    llvm::fill(result, 0);
    result[0] = low[0];
    return Support::Reserved;
  }
  if (mode >= kShuffles)
    return Support::Unknown;
  const auto both = joined(low, high);
  const auto &sources = kShuffleSources[mode];
  for (unsigned i = 0; i < kVectorBytes; ++i)
    result[i] = both[sources[i]];
  if (result.size() == kVectorBytes)
    return Support::Defined;
  return shuffleExponents(exponentMode, low.drop_front(kVectorBytes), high.drop_front(kVectorBytes),
                          result.drop_front(kVectorBytes));
}

void shiftBytes(Bytes low, Bytes high, uint32_t step, uint32_t bytes, Result result) {
  const auto both = joined(low, high);
  step %= 8;
  const uint64_t lowStart = step >= 1 && step <= 4 ? 2 << step : bytes;
  for (uint64_t i = 0; i < kVectorBytes; ++i)
    if (bytes + i >= kVectorBytes)
      result[i] = bytes + i < both.size() ? both[bytes + i] : 0;
    else
      result[i] = lowStart + i < kVectorBytes ? low[lowStart + i] : 0;
}

Bytes laneOf(Bytes vector, unsigned laneBytes, uint32_t index) {
  return vector.slice(index * laneBytes % kVectorBytes, laneBytes);
}

void broadcast(Bytes lane, Result result) {
  for (unsigned i = 0; i < kVectorBytes; ++i)
    result[i] = lane[i & (lane.size() - 1)];
}

void insert(Bytes vector, Bytes lane, uint32_t index, Result result) {
  llvm::copy(vector, result.begin());
  llvm::copy(lane, result.begin() + index * lane.size() % kVectorBytes);
}

void pushLow(Bytes vector, Bytes lane, Result result) {
  llvm::copy(vector.drop_back(lane.size()), llvm::copy(lane, result.begin()));
}

void pushHigh(Bytes vector, Bytes lane, Result result) {
  llvm::copy(lane, llvm::copy(vector.drop_front(lane.size()), result.begin()));
}

} // namespace tessera::datapath
