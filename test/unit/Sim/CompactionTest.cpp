// Compacted instruction streams, checked against the simulator's run of the originals.

#include "Rig.h"

#include "tessera/Registers/Compaction.h"

#include "gmock/gmock.h"

#include <random>

namespace tessera::sim::rig {
namespace {

using Stream = std::vector<Instruction>;

const Device &compactionDevice() { return *Device::named("npu2_2col"); }
uint32_t shimBdWord(int id, int word) {
  return compactionDevice().spec(kShim).bd[id] + word * kWordBytes;
}
Stream compacted(const Stream &stream, CompactionLimits limits = {}) {
  return compact(compactionDevice(), stream, std::move(limits)).instructions;
}
const BlockWrite kPlainBd{shimBdWord(0, 0), {64, 0, 0, 0, 0, 0, 0, 1U << 25}};
const AddressPatch kFirstPatch{shimBdWord(0, 1), 0, 0}, kSecondPatch{shimBdWord(0, 1), 0, 256};

TEST(Compaction, ARepeatedDescriptorNeedsOnlyItsNewAddress) {
  Stream stream{kPlainBd, kFirstPatch, kPlainBd, kSecondPatch, kPlainBd, kSecondPatch};
  Compaction result = compact(compactionDevice(), stream);
  EXPECT_EQ(result.instructions, (Stream{kPlainBd, kFirstPatch, kSecondPatch}));
  EXPECT_THAT(result.origins, testing::ElementsAre(0, 1, 3));
  EXPECT_EQ(compacted(stream, {.keepsPatchedBlocks = true}), stream);
  EXPECT_EQ(compacted(stream, {.sharedTiles = {kShim}}), stream);
}

TEST(Compaction, AnAddressThatNoPatchReplacesIsWritten) {
  EXPECT_EQ(compacted({kPlainBd, kFirstPatch, kPlainBd}),
            (Stream{kPlainBd, kFirstPatch, BlockWrite{shimBdWord(0, 1), {0, 0}}}));
}

TEST(Compaction, KeepsWritesToWhatTheArrayChangesOrActsOn) {
  const TileSpec &mem = compactionDevice().spec(kMem);
  uint32_t iterates = mem.bdLayout.place(BdField::IterationWrap).bits.put(1);
  for (auto [offset, value] : {std::pair(0x100U, 1U),
                               {mem.lockValue[0], 1},
                               {mem.queueOffset(kIn0), 1},
                               {mem.controlOffset(kIn0), fields::channel_control::kReset.mask()},
                               {mem.bdFieldOffset(0, BdField::IterationCurrent), iterates}}) {
    Stream twice(2, Write{compactionDevice().address(kMem, offset), value});
    EXPECT_EQ(compacted(twice), twice) << offset;
  }
}

TEST(Compaction, ForgetsWhatOthersMayHaveChanged) {
  uint32_t control = compactionDevice().spec(kShim).streamSwitch.masterOffset(
      *compactionDevice().spec(kShim).streamSwitch.indexOf(PortSide::Master, kControl));
  Write length{shimBdWord(0, 0), 64};
  for (const Instruction &between :
       Stream{LoadPdi{1}, Preempt{}, OpaqueInstruction{{0x84, 8}},
              UpdateRegister{.address = length.address}, Write{control, 1U << 31}}) {
    Stream stream{length, between, length};
    EXPECT_EQ(compacted(stream), stream) << between.index();
  }
  EXPECT_EQ(compacted({length, Sync{}, length}), (Stream{length, Sync{}}));
}

TEST(Compaction, JoinsOnlySuccessiveWritesToConsecutiveWords) {
  uint32_t data = compactionDevice().address(kMem, 0x100);
  EXPECT_EQ(
      compacted({Write{data, 1}, BlockWrite{data + 4, {2, 3}}, Write{data + 12, 4}, Sync{},
                 Write{data + 16, 5}, Write{data + 24, 6}}),
      (Stream{BlockWrite{data, {1, 2, 3, 4}}, Sync{}, Write{data + 16, 5}, Write{data + 24, 6}}));
}

/// Few values and few registers, so that many writes repeat.
void addIdleWrites(Rig &rig, std::mt19937 &random) {
  for (int count = static_cast<int>(random() % 6); count > 0; --count) {
    TileCoord tile = random() % 2 ? kShim : kMem;
    uint32_t word =
        rig.device.address(tile, rig.device.spec(tile).bd[14]) + kWordBytes * (random() % 4);
    uint32_t value = random() % 2 * 0x10004;
    switch (random() % 4) {
    case 0:
      rig.emit(Write{word, value});
      break;
    case 1:
      rig.emit(MaskWrite{word, value, random() % 2 ? 0xFFFFU : 0xFFFF0000U});
      break;
    case 2:
      rig.emit(BlockWrite{word, Words(1 + random() % 3, value)});
      break;
    default:
      rig.emit(AddressPatch{shimBdWord(14, 1), 0, 4 * (random() % 2)});
    }
  }
}

/// Transfers that reuse a few descriptors, some of which iterate.
void buildTransfers(Rig &rig, unsigned seed) {
  constexpr int kWords = 4, kRounds = 8;
  std::mt19937 random(seed);
  rig.roundTrip(kWords, 10);
  rig.beginSequence();
  rig.buffers = {countFrom(random(), 8 * size_t{kWords}), Words(size_t{kRounds} * 2 * kWords)};
  for (int round = 0; round < kRounds; ++round) {
    int objects = 1 + static_cast<int>(random() % 2);
    Descriptor source = linear(kWords);
    if (random() % 2)
      source = with(source, {{BdField::IterationWrap, 2}, {BdField::IterationStep, kWords - 1}});
    addIdleWrites(rig, random);
    rig.startHost(kIn0, static_cast<int>(random() % 2), 1, linear(int64_t{objects} * kWords),
                  uint64_t{2} * round * kWords * kWordBytes);
    rig.startHost(kOut0, 2 + static_cast<int>(random() % 2), 0, source,
                  random() % 2 * kWords * kWordBytes, objects);
    rig.await(kOut0);
    rig.await(kIn0);
  }
}

TEST(Compaction, RandomSequencesGiveTheSameDataAndRegistersOnEveryLaunch) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Rig original, shorter;
    buildTransfers(original, seed);
    buildTransfers(shorter, seed);
    shorter.stream.instructions = compacted(shorter.stream.instructions);
    EXPECT_LT(shorter.stream.instructions.size(), original.stream.instructions.size());
    for (int launch = 0; launch < 2; ++launch) {
      ASSERT_EQ(original.report(), "");
      ASSERT_EQ(shorter.report(), "");
      ASSERT_EQ(shorter.buffers, original.buffers);
      ASSERT_EQ(shorter.simulator->registers(), original.simulator->registers());
    }
  }
}

} // namespace
} // namespace tessera::sim::rig
