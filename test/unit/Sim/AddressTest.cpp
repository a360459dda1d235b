// The addresses that the simulator visits, against the definition of an access pattern.
#include "Rig.h"
#include "tessera/Solvers/Pattern/AccessPattern.h"

#include <gtest/gtest.h>

#include <cstring>
#include <random>

namespace tessera::sim::rig {
namespace {

constexpr int64_t kPad = -1;
constexpr size_t kMemoryWords = 16384;

void addElements(llvm::ArrayRef<Dimension> dimensions, int64_t base, std::vector<int64_t> &out) {
  if (dimensions.empty())
    return out.push_back(base);
  const Dimension &outer = dimensions.front();
  for (int64_t i = -outer.padBefore; i < outer.size + outer.padAfter; ++i)
    addElements(dimensions.drop_front(),
                base == kPad || i < 0 || i >= outer.size ? kPad : base + i * outer.stride, out);
}

/// The word at which each word of the stream starts, over all iterations.
std::vector<int64_t> wordsVisited(const AccessPattern &pattern) {
  std::vector<int64_t> elements, words;
  const Iteration &iteration = pattern.iteration;
  for (int64_t k = 0; k < iteration.size; ++k)
    addElements(pattern.dimensions,
                pattern.offset + (iteration.current + k) % iteration.size * iteration.stride,
                elements);
  for (size_t bit = 0; bit < elements.size() * pattern.elementBits; bit += 32) {
    int64_t element = elements[bit / pattern.elementBits];
    words.push_back(
        element == kPad ? kPad : (element * pattern.elementBits + bit % pattern.elementBits) / 32);
  }
  return words;
}

AccessPattern randomPattern(std::mt19937 &random, const TileSpec &spec, int bits, bool pads) {
  auto between = [&](int low, int high) -> int64_t { return low + random() % (high - low + 1); };
  int64_t perWord = std::max(32 / bits, 1);
  AccessPattern pattern{.elementBits = bits, .offset = perWord * between(0, 9)};
  int64_t rank = between(1, spec.dimensions), span = 1;
  for (int64_t d = 0; d < rank; ++d) {
    Dimension dimension{between(1, 5), perWord * between(1, 40)};
    if (d == 0)
      dimension = {perWord * between(1, 9), bits == 32 ? between(1, 3) : 1};
    else if (random() % 3 == 0)
      dimension.stride = span;
    if (pads && d < 3 && random() % 2) {
      dimension.padBefore = (d ? 1 : perWord) * between(0, 2);
      dimension.padAfter = (d ? 1 : perWord) * between(0, 2);
    }
    span = dimension.size * dimension.stride;
    pattern.dimensions.insert(pattern.dimensions.begin(), dimension);
  }
  int64_t iterations = between(1, 3);
  pattern.iteration = {iterations, perWord * between(1, 30), between(0, iterations - 1)};
  return pattern;
}

/// Runs one pattern on `tile`, with a plain shim transfer at the stream's other end. Memory starts
/// with word i holding i + 1, and so does the stream.
void check(TileCoord tile, DmaChannel channel, const AccessPattern &pattern, Descriptor bd) {
  Rig rig("npu2_1col");
  std::vector<int64_t> visited = wordsVisited(pattern);
  bool reads = channel == kOut0;
  int64_t offset = pattern.offset * pattern.elementBits / 32;
  rig.flow({reads ? tile : kShim, kDma0}, {reads ? kShim : tile, kDma0}, 0);
  rig.buffers = {countFrom(1, visited.size()), countFrom(1, kMemoryWords)};
  ASSERT_EQ(rig.report(), "");
  llvm::MutableArrayRef<uint8_t> memory = rig.simulator->memory(tile);
  if (tile != kShim)
    std::memcpy(memory.data(), rig.buffers[1].data(), kMemoryWords * kWordBytes);

  rig.beginSequence();
  if (tile == kShim)
    rig.startHost(channel, 1, 1, bd, offset * kWordBytes, pattern.iteration.size);
  else
    rig.start(tile, channel, 1, with(bd, {{BdField::Address, offset}}), pattern.iteration.size);
  rig.startHost(reads ? kIn0 : kOut0, 0, 0, linear(visited.size()));
  rig.await(reads ? kIn0 : kOut0);
  ASSERT_EQ(rig.report(), "");

  for (size_t i = visited.size(); i-- > 0;) {
    if (reads) {
      ASSERT_EQ(rig.buffers[0][i], visited[i] + 1) << "stream word " << i;
    } else if (std::find(visited.begin() + i + 1, visited.end(), visited[i]) == visited.end()) {
      uint32_t word =
          tile == kShim ? rig.buffers[1][visited[i]] : rig.memory(tile, visited[i], 1)[0];
      ASSERT_EQ(word, i + 1) << "memory word " << visited[i];
    }
  }
}

TEST(Addresses, FollowThePatternOnEveryTileAndElementWidth) {
  std::mt19937 random(11);
  for (TileCoord tile : {kShim, kMem, kCore}) {
    const TileSpec &spec = Device::named("npu2")->spec(tile);
    for (int bits : {4, 8, 16, 32, 64}) {
      int checked = 0;
      for (int trial = 0; trial < 24; ++trial) {
        SCOPED_TRACE(llvm::formatv("tile {0}, {1} bits, trial {2}", tile, bits, trial).str());
        DmaChannel channel = trial % 3 ? kOut0 : kIn0;
        AccessPattern pattern = randomPattern(random, spec, bits, tile == kMem && channel == kOut0);
        std::optional<Descriptor> bd = llvm::expectedToOptional(
            trial % 2 ? encodeTransfer(pattern, spec) : encodeStaticPattern(pattern, spec));
        if (!bd)
          continue;
        ASSERT_NO_FATAL_FAILURE(check(tile, channel, pattern, with(*bd, {{BdField::Valid, 1}})));
        ++checked;
      }
      EXPECT_GE(checked, 12) << "tile row " << tile.row << ", " << bits << " bits";
    }
  }
}

TEST(Addresses, AreShownToAMemoryObserver) {
  struct Accesses final : MemoryObserver {
    void record(const DmaAccess &access) override {
      if (access.owner == kCore)
        spans.emplace_back(access.offset, access.bytes);
    }
    std::vector<std::pair<uint64_t, uint64_t>> spans;
  } accesses;
  Rig rig;
  rig.options.memory = &accesses;
  rig.flow({kCore, kDma0}, {kMem, kDma0}, 0);
  rig.start(kCore, kOut0, 0, linear(6, {{BdField::D0Wrap, 3}, {BdField::D1Step, 9}}));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(accesses.spans, (decltype(accesses.spans){{0, 12}, {40, 12}}));
}

} // namespace
} // namespace tessera::sim::rig
