#include "ToyCore.h"
#include "tessera/Device/Events.h"

#include <gmock/gmock.h>

namespace tessera::sim::toy {
namespace {
using namespace rig;
using testing::ElementsAre;

constexpr uint32_t kCoreCounters = 0x31500, kMemoryCounters = 0x11000, kMemTileCounters = 0x91000;
constexpr uint32_t kCounterValue = 0x20;
constexpr uint32_t kSecondBank = 0x4000;

void countEvent(Rig &rig, TileCoord tile, uint32_t block, TileModule module, llvm::StringRef name) {
  rig.write(tile, block, *eventNumber(Arch::AIE2P, module, name) * 0x0101);
}
void countStalls(Rig &rig, TileCoord tile) {
  countEvent(rig, tile, kCoreCounters, TileModule::Core, "MEMORY_STALL");
}
uint32_t stallsOf(const Rig &rig, TileCoord tile) {
  return rig.peek(tile, kCoreCounters + kCounterValue);
}
Words repeated(const Words &bundle, int times) {
  Words code;
  for (int i = 0; i < times; ++i)
    llvm::append_range(code, bundle);
  code.push_back(op(Done));
  return code;
}

TEST(Banks, AccessesOfOneBundleToOneBankTakeTurns) {
  const auto stalls = [](bool arbitrates, uint32_t second, uint32_t third) {
    Rig rig;
    rig.options.arbitratesBanks = arbitrates;
    countStalls(rig, kCore);
    start(rig, kCore,
          repeated({op(Load, kOwn) | kJoined, op(Load, kOwn + second) | kJoined,
                    op(Store, kOwn + third)},
                   10));
    EXPECT_EQ(rig.report(), "");
    return stallsOf(rig, kCore);
  };
  EXPECT_EQ(stalls(false, 32, 64), 20U);
  EXPECT_EQ(stalls(true, 32, 64), 20U);
  EXPECT_EQ(stalls(true, 16, 64), 10U);
  EXPECT_EQ(stalls(true, 16, kSecondBank), 0U);
}

TEST(Banks, NeighboursAlternate) {
  Rig rig;
  Timeline timeline;
  rig.options.timeline = &timeline;
  rig.options.arbitratesBanks = true;
  countStalls(rig, kCore);
  countStalls(rig, kUpperCore);
  countEvent(rig, kCore, kMemoryCounters, TileModule::Memory, "CONFLICT_DM_BANK_2");
  start(rig, kCore, repeated({op(Load, kOwn + kSecondBank)}, 10));
  start(rig, kUpperCore, repeated({op(Load, kSouth + kSecondBank)}, 10));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(stallsOf(rig, kCore), 9U);
  EXPECT_EQ(stallsOf(rig, kUpperCore), 10U);
  EXPECT_EQ(rig.peek(kCore, kMemoryCounters + kCounterValue), 19U);
  EXPECT_EQ(timeline.of({kUpperCore}, Activity::MemoryStall).size(), 10U);
}

/// 64 words arrive in the first bank while the core keeps reading both halves of some bank.
std::pair<uint32_t, uint32_t> stallsOfCoreAndChannel(uint32_t coreReads, bool wordByWord) {
  Rig rig;
  rig.options.arbitratesBanks = true;
  rig.options.wordByWord = wordByWord;
  countStalls(rig, kCore);
  countEvent(rig, kCore, kMemoryCounters, TileModule::Memory, "DMA_S2MM_0_MEMORY_BACKPRESSURE");
  rig.fill(kMem, 0, countFrom(1, 64));
  rig.flow({kMem, kDma0}, {kCore, kDma0}, 0);
  rig.start(kMem, kOut0, 0, linear(64));
  rig.start(kCore, kIn0, 0, linear(64));
  start(rig, kCore,
        repeated({op(Load, kOwn + coreReads) | kJoined, op(Load, kOwn + coreReads + 16)}, 200));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.memory(kCore, 0, 64), countFrom(1, 64));
  return {stallsOf(rig, kCore), rig.peek(kCore, kMemoryCounters + kCounterValue)};
}

TEST(Banks, AChannelAsksOnceInFourWords) {
  for (const bool wordByWord : {false, true}) {
    EXPECT_EQ(stallsOfCoreAndChannel(0x400, wordByWord), std::pair(16U, 0U));
    EXPECT_EQ(stallsOfCoreAndChannel(kSecondBank, wordByWord), std::pair(0U, 0U));
  }
}

/// 64 words arrive in the first bank, which the core reads in all but the last of each `period`.
uint32_t stallsBesideAChannel(int period) {
  Rig rig;
  countStalls(rig, kCore);
  rig.fill(kMem, 0, countFrom(1, 64));
  rig.flow({kMem, kDma0}, {kCore, kDma0}, 0);
  rig.start(kMem, kOut0, 0, linear(64));
  rig.start(kCore, kIn0, 0, linear(64));
  Words code;
  for (int cycle = 1; cycle <= 300; ++cycle) {
    const uint32_t address = kOwn + (cycle % period ? 0x400 : kSecondBank);
    llvm::append_range(code, Words{op(Load, address) | kJoined, op(Load, address + 16)});
  }
  start(rig, kCore, repeated(code, 1));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.memory(kCore, 0, 64), countFrom(1, 64));
  return stallsOf(rig, kCore);
}

TEST(Banks, AChannelTakesTheCyclesThatACoreLeavesFree) {
  EXPECT_EQ(stallsBesideAChannel(3), 0U);
  EXPECT_GT(stallsBesideAChannel(8), 0U);
}

TEST(Banks, AChannelThatLosesWaits) {
  Rig rig;
  Timeline timeline;
  rig.options.timeline = &timeline;
  rig.options.arbitratesBanks = true;
  countEvent(rig, kMem, kMemTileCounters, TileModule::MemTile, "GROUP_MEMORY_CONFLICT");
  rig.write(kMem, 0xA06A0, 1 << 16);
  rig.write(kMem, kMemTileCounters + 4,
            *eventNumber(Arch::AIE2P, TileModule::MemTile, "DMA_MM2S_SEL0_MEMORY_STARVATION") *
                0x0101);
  rig.fill(kMem, 0, countFrom(1, 64));
  for (const int index : {0, 1}) {
    rig.flow({kMem, {Bundle::DMA, index}}, {kCore, {Bundle::DMA, index}}, index);
    rig.start(kMem, {DmaDirection::MM2S, index}, 24 * index, linear(64));
    rig.start(kCore, {DmaDirection::S2MM, index}, index,
              linear(64, {{BdField::Address, index * kSecondBank / kWordBytes}}));
  }
  EXPECT_EQ(rig.report(), "");
  // One cycle apart, they never meet again.
  EXPECT_EQ(rig.peek(kMem, kMemTileCounters + kCounterValue), 1U);
  EXPECT_EQ(rig.peek(kMem, kMemTileCounters + kCounterValue + 8), 1U);
  EXPECT_EQ(timeline.of({kMem, kOut1}, Activity::MemoryStall).size(), 1U);
  EXPECT_EQ(rig.memory(kCore, kSecondBank / kWordBytes, 64), countFrom(1, 64));
}

TEST(Banks, ACoreSeesEachWordFromTheCycleAfterItMoves) {
  Rig rig;
  Timeline timeline;
  rig.options.timeline = &timeline;
  rig.options.arbitratesBanks = true;
  rig.fill(kMem, 0, countFrom(1, 64));
  rig.flow({kMem, kDma0}, {kCore, kDma0}, 0);
  rig.start(kMem, kOut0, 0, linear(64));
  rig.start(kCore, kIn0, 0, linear(64));
  // The upper core marks each cycle in which it reads word 21, and keeps what it saw.
  constexpr uint32_t kWatched = 21, kSamples = 60;
  Words code;
  for (uint32_t i = 0; i < kSamples; ++i)
    llvm::append_range(code, Words{op(Raise, bitOf(CoreEvent::Event0)) | kJoined,
                                   op(Load, kSouth + kWatched * kWordBytes) | kJoined,
                                   op(Store, kOwn + i * kWordBytes)});
  start(rig, kUpperCore, repeated(code, 1));
  EXPECT_EQ(rig.report(), "");

  std::vector<Cycle> moves;
  for (const Interval &run : timeline.of({kCore, kIn0}, Activity::Running))
    for (Cycle cycle = run.begin; cycle < run.end; ++cycle)
      moves.push_back(cycle);
  const std::vector<Interval> reads = timeline.of({kUpperCore}, Activity::Event0);
  ASSERT_EQ(moves.size(), 64U);
  ASSERT_EQ(reads.size(), kSamples);
  Words expected;
  for (uint32_t i = 0; i + 1 < kSamples; ++i)
    expected.push_back(reads[i].begin > moves[kWatched] ? kWatched + 1 : 0);
  EXPECT_THAT((Words{expected.front(), expected.back()}), ElementsAre(0, kWatched + 1));
  EXPECT_EQ(rig.memory(kUpperCore, 1, kSamples - 1), expected);
}

TEST(Banks, TimingDoesNotDependOnRuns) {
  const auto timelineOf = [](bool wordByWord) {
    Timeline timeline;
    Rig rig;
    rig.options.timeline = &timeline;
    rig.options.arbitratesBanks = true;
    rig.options.wordByWord = wordByWord;
    rig.roundTrip(48, 9, {{BdField::D0Wrap, 6}, {BdField::D0Step, 7}, {BdField::D1Wrap, 8}});
    rig.buffers = {countFrom(0, 480), Words(480)};
    rig.beginSequence();
    rig.startHost(kOut0, 0, 0, linear(480));
    rig.startHost(kIn0, 1, 1, linear(480));
    rig.await(kIn0);
    EXPECT_EQ(rig.report(), "");
    EXPECT_EQ(rig.buffers[1], rig.buffers[0]);
    return timeline.intervals;
  };
  EXPECT_TRUE(timelineOf(false) == timelineOf(true));
}

} // namespace
} // namespace tessera::sim::toy
