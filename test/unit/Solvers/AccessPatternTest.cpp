#include "tessera/Solvers/Pattern/AccessPattern.h"

#include "tessera/Device/Device.h"

#include "gmock/gmock.h"

#include <numeric>
#include <random>

namespace tessera {
namespace {

using testing::HasSubstr;
using Addresses = std::vector<int64_t>;

const TileSpec &specOf(TileKind kind) { return Device::named("npu2")->spec(kind); }
const TileSpec &shim() { return specOf(TileKind::ShimNoc); }

template <typename T>
std::string errorOf(llvm::Expected<T> result) {
  return llvm::toString(result.takeError());
}

/// The definition: the words that a pattern visits over all its iterations.
Addresses wordsByDefinition(const AccessPattern &pattern) {
  Addresses elements;
  for (int64_t run = 0; run < pattern.iteration.size; ++run)
    elements.push_back(pattern.offset + run * pattern.iteration.stride);
  for (const Dimension &dimension : pattern.dimensions) {
    Addresses finer;
    for (int64_t start : elements)
      for (int64_t index = 0; index < dimension.size; ++index)
        finer.push_back(start + index * dimension.stride);
    elements = std::move(finer);
  }
  Addresses words;
  for (int64_t element : elements)
    for (int64_t bit = element * pattern.elementBits; bit < (element + 1) * pattern.elementBits;
         bit += 4)
      if (bit % 32 == 0)
        words.push_back(bit / 32);
  return words;
}

/// The hardware: the words that one run of a descriptor visits, once it has been through its bits.
void runDescriptor(const Descriptor &wide, const TileSpec &tile, int64_t base, int64_t run,
                   Addresses &words) {
  Descriptor bd = tile.bdLayout.decode(llvm::cantFail(tile.bdLayout.encode(wide)));
  base += run % (bd[BdField::IterationWrap] + 1) * (bd[BdField::IterationStep] + 1);
  int64_t steps[4];
  int64_t wraps[4] = {bd[BdField::D0Wrap], bd[BdField::D1Wrap], bd[BdField::D2Wrap], 0};
  for (int dimension = 0; dimension < 4; ++dimension)
    steps[dimension] = bd[ofDimension(BdField::D0Step, dimension)] + 1;
  for (int64_t word = 0, length = bd[BdField::Length]; word < length; ++word) {
    int64_t address = base;
    for (int64_t rest = word, dimension = 0; rest; ++dimension) {
      int64_t wrap = wraps[dimension];
      address += (wrap ? rest % wrap : rest) * steps[dimension];
      rest = wrap ? rest / wrap : 0;
    }
    words.push_back(address);
  }
}

void runPiece(const AccessPattern &piece, const TileSpec &tile, int64_t run, Addresses &words) {
  llvm::Expected<Descriptor> encoded = encodeTransfer(piece, tile);
  ASSERT_TRUE(bool(encoded)) << llvm::toString(encoded.takeError());
  ASSERT_EQ(piece.offset * piece.elementBits % 32, 0);
  runDescriptor(*encoded, tile, piece.offset * piece.elementBits / 32, run, words);
}

/// Small enough to enumerate, with at most one size around the limit of a wrap field.
AccessPattern randomPattern(std::mt19937 &random, int64_t elementBits, int dimensions) {
  auto upTo = [&](int64_t limit) { return 1 + static_cast<int64_t>(random() % limit); };
  int64_t granule = 32 / std::gcd(elementBits, int64_t{32});
  AccessPattern pattern{.elementBits = elementBits, .offset = granule * (upTo(9) - 1)};
  int64_t large = upTo(dimensions + 1) - 1;
  int64_t inside = 1;
  for (int index = 0; index < dimensions; ++index) {
    const int64_t sizes[] = {255, 256, 257, 514, 1023, 1024, 1031, 1200};
    Dimension dimension{index == large ? sizes[random() % 8] : upTo(2), granule * upTo(40)};
    if (index == 0)
      dimension = {dimension.size * granule, elementBits == 32 ? upTo(3) : 1};
    else if (random() % 4 == 0)
      dimension.stride = inside;
    inside *= dimension.size;
    pattern.dimensions.insert(pattern.dimensions.begin(), dimension);
  }
  pattern.iteration = {upTo(2), granule * (upTo(5) - 1)};
  return pattern;
}

class EveryTileAndWidth : public testing::TestWithParam<std::tuple<TileKind, int>> {
protected:
  const TileSpec &tile = specOf(std::get<0>(GetParam()));
  int64_t bits = std::get<1>(GetParam());
  std::mt19937 random{7};
  static constexpr int kTrials = 24;
};

TEST_P(EveryTileAndWidth, StaticDescriptorsVisitTheSameWords) {
  int encodedCount = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    AccessPattern pattern = randomPattern(random, bits, 1 + trial % tile.dimensions);
    llvm::Expected<Descriptor> encoded = encodeStaticPattern(pattern, tile);
    if (llvm::errorToBool(encoded.takeError()))
      continue;
    Addresses words;
    for (int64_t run = 0; run < pattern.iteration.size; ++run)
      runDescriptor(*encoded, tile, pattern.offset * bits / 32, run, words);
    ASSERT_TRUE(words == wordsByDefinition(pattern)) << "trial " << trial;
    ++encodedCount;
  }
  EXPECT_GT(encodedCount, kTrials / 5);
}

TEST_P(EveryTileAndWidth, TasksVisitTheSameWords) {
  int splitCount = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    AccessPattern pattern = randomPattern(random, bits, 1 + trial % 3);
    auto pieces = splitIntoTasks(pattern, tile);
    if (llvm::errorToBool(pieces.takeError()))
      continue;
    Addresses words;
    for (const AccessPattern &piece : *pieces)
      for (int64_t run = 0; run < piece.iteration.size; ++run)
        runPiece(piece, tile, run, words);
    ASSERT_TRUE(words == wordsByDefinition(pattern)) << "trial " << trial;
    ++splitCount;
  }
  EXPECT_GT(splitCount, kTrials * 3 / 4);
}

TEST_P(EveryTileAndWidth, ChainsVisitTheSameWords) {
  int splitCount = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    AccessPattern pattern = randomPattern(random, bits, 1 + trial % 5);
    bool keepsIteration = trial % 2;
    auto pieces = splitIntoChain(pattern, tile, keepsIteration ? std::nullopt : std::optional(256));
    if (llvm::errorToBool(pieces.takeError()))
      continue;
    int64_t passes = pieces->front().iteration.size;
    ASSERT_TRUE(!keepsIteration || passes == pattern.iteration.size);
    Addresses words;
    for (int64_t run = 0; run < passes; ++run)
      for (const AccessPattern &piece : *pieces)
        runPiece(piece, tile, run, words);
    ASSERT_TRUE(words == wordsByDefinition(pattern)) << "trial " << trial;
    ++splitCount;
  }
  EXPECT_GT(splitCount, kTrials * 3 / 4);
}

INSTANTIATE_TEST_SUITE_P(AccessPattern, EveryTileAndWidth,
                         testing::Combine(testing::Values(TileKind::Core, TileKind::Mem,
                                                          TileKind::ShimNoc),
                                          testing::Values(4, 8, 16, 32, 64, 72)));

TEST(AccessPattern, EncodesNarrowElementsInWords) {
  Descriptor bd = llvm::cantFail(
      encodeTransfer(AccessPattern::ofTransfer(16, 0, {3, 1, 4, 8}, {256, 0, 32, 1}), shim()));
  EXPECT_EQ(bd[BdField::Length], 16);
  EXPECT_EQ(bd[BdField::D0Wrap], 4);
  EXPECT_EQ(bd[BdField::D1Wrap], 4);
  EXPECT_EQ(bd[BdField::D1Step], 15);
  EXPECT_EQ(bd[BdField::IterationWrap], 2);
  EXPECT_EQ(bd[BdField::IterationStep], 127);
}

TEST(AccessPattern, PaddingOfTheInnermostDimensionCountsWords) {
  AccessPattern pattern{.elementBits = 8, .dimensions = {{61, 56, 2, 1}, {56, 1, 4, 4}}};
  for (auto encode : {encodeTransfer, encodeStaticPattern}) {
    Descriptor bd = llvm::cantFail(encode(pattern, specOf(TileKind::Mem)));
    EXPECT_EQ(bd[BdField::Length], 1024);
    EXPECT_EQ(bd[BdField::D0PadBefore], 1);
    EXPECT_EQ(bd[BdField::D1PadBefore], 2);
    EXPECT_THAT(errorOf(encode(pattern, shim())), HasSubstr("cannot pad"));
  }
}

TEST(AccessPattern, StaticPatternMayEndInOneNarrowElement) {
  const TileSpec &mem = specOf(TileKind::Mem);
  for (int64_t bits : {8, 16}) {
    AccessPattern pattern{.elementBits = bits, .dimensions = {{4, 8}, {8, 1}, {1, 8}, {1, 1}}};
    Addresses words;
    runDescriptor(llvm::cantFail(encodeStaticPattern(pattern, mem)), mem, 0, 0, words);
    EXPECT_EQ(words, wordsByDefinition(pattern));
  }
}

TEST(AccessPattern, FactorsBeforeItCuts) {
  auto factored = splitIntoTasks(AccessPattern::ofTransfer(32, 0, {1080, 1920}, {1921, 1}), shim());
  EXPECT_THAT(llvm::cantFail(std::move(factored)), testing::ElementsAre(AccessPattern::ofTransfer(
                                                       32, 0, {1080, 2, 960}, {1921, 960, 1})));
  auto cut = splitIntoChain(AccessPattern::ofTransfer(32, 0, {1031}, {2}), shim(), std::nullopt);
  EXPECT_THAT(llvm::cantFail(std::move(cut)),
              testing::ElementsAre(AccessPattern::ofTransfer(32, 0, {1, 1, 1023}, {0, 0, 2}),
                                   AccessPattern::ofTransfer(32, 2046, {1, 1, 8}, {0, 0, 2})));
}

TEST(AccessPattern, ALongIterationMovesToASpareDimension) {
  auto pieces =
      splitIntoTasks(AccessPattern::ofTransfer(32, 0, {96, 1, 2, 2}, {6, 0, 1, 3}), shim());
  ASSERT_TRUE(bool(pieces));
  ASSERT_EQ(pieces->size(), 1U);
  EXPECT_EQ(pieces->front().dimensions.front().size, 96);
  EXPECT_EQ(pieces->front().dimensions.front().stride, 6);
  EXPECT_EQ(pieces->front().iteration.size, 1);
}

TEST(AccessPattern, RefusalsGiveTheValueAndTheLimit) {
  auto refusal = [](int64_t bits, std::vector<int64_t> sizes, std::vector<int64_t> strides) {
    return errorOf(splitIntoTasks(AccessPattern::ofTransfer(bits, 0, sizes, strides), shim()));
  };
  EXPECT_THAT(refusal(32, {2, 2}, {1048577, 1}), HasSubstr("is 1048577 words, but"));
  EXPECT_THAT(refusal(32, {65, 1, 1, 8}, {16, 0, 0, 1}), HasSubstr("at most 64"));
  EXPECT_THAT(refusal(32, {257, 1, 1, 8}, {0, 0, 0, 1}), HasSubstr("at most 256 times"));
  EXPECT_THAT(refusal(32, {2, 8}, {0, 1}), HasSubstr("must be positive"));
  EXPECT_THAT(refusal(16, {3}, {1}), HasSubstr("multiple of 4 bytes"));
  EXPECT_THAT(refusal(16, {8}, {2}), HasSubstr("must be 1 for 16-bit elements"));
  EXPECT_THAT(refusal(32, {64, 61, 1031, 1031}, {7, 5, 3, 2}), HasSubstr("does not split"));
}

} // namespace
} // namespace tessera
