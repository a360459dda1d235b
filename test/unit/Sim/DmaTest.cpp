#include "Rig.h"

#include <gmock/gmock.h>

namespace tessera::sim::rig {
namespace {
using enum BdField;
using testing::ElementsAre;
using testing::HasSubstr;

/// Sends words from a tile's memory to a host buffer of the given length.
Words drain(Rig &rig, TileCoord tile, const Descriptor &bd, size_t words, int passes = 1) {
  rig.flow({tile, kDma0}, {kShim, kDma0}, 0);
  rig.beginSequence();
  rig.start(tile, kOut0, 0, bd, passes);
  rig.buffers = {Words(words)};
  rig.startHost(kIn0, 0, 0, linear(words));
  rig.await(kIn0);
  EXPECT_EQ(rig.report(), "");
  return rig.buffers[0];
}

TEST(Dma, RoundTripsAgainOnEachLaunch) {
  Rig rig;
  rig.roundTrip(64, 10);
  rig.beginSequence();
  rig.startHost(kOut0, 0, 0, linear(640));
  rig.startHost(kIn0, 1, 1, linear(640));
  rig.await(kIn0);
  for (uint32_t first : {1, 5000}) {
    rig.buffers = {countFrom(first, 640), Words(640)};
    EXPECT_EQ(rig.report(), "");
    EXPECT_EQ(rig.buffers[1], countFrom(first, 640));
  }
  EXPECT_EQ(rig.simulator->statistics().wordsMoved, 2 * 8 * 640U);
}

TEST(Dma, StepsDoNotGrowWithTheObject) {
  auto stepsFor = [](int objectWords) {
    Rig rig;
    rig.roundTrip(objectWords, 10);
    rig.beginSequence();
    rig.buffers.assign(2, Words(20 * objectWords));
    rig.startHost(kIn0, 1, 1, linear(20 * objectWords));
    rig.startHost(kOut0, 0, 0, linear(20 * objectWords));
    rig.await(kIn0);
    EXPECT_EQ(rig.report(), "");
    return rig.simulator->statistics().steps;
  };
  EXPECT_LT(stepsFor(4096), stepsFor(256) * 3 / 2);
}

TEST(Dma, PadsWithThePadRegister) {
  Rig rig;
  rig.fill(kMem, 0, countFrom(1, 8));
  rig.write(kMem, rig.device.spec(kMem).padValue[0], 9);
  Descriptor bd = linear(
      12,
      {{D0Wrap, 2}, {D0PadAfter, 1}, {D1Wrap, 2}, {D1Step, 3}, {D1PadBefore, 1}, {D1PadAfter, 1}});
  EXPECT_THAT(drain(rig, kMem, bd, 12), ElementsAre(9, 9, 9, 1, 2, 9, 5, 6, 9, 9, 9, 9));
}

TEST(Dma, IterationWrapsAndPersists) {
  Rig rig;
  rig.fill(kCore, 0, countFrom(0, 32));
  Descriptor bd = linear(2, {{IterationStep, 9}, {IterationWrap, 2}, {IterationCurrent, 1}});
  EXPECT_THAT(drain(rig, kCore, bd, 8, 4), ElementsAre(10, 11, 20, 21, 0, 1, 10, 11));
  const TileSpec &spec = rig.device.spec(kCore);
  uint32_t word = rig.peek(kCore, spec.bdFieldOffset(0, IterationCurrent));
  EXPECT_EQ(spec.bdLayout.place(IterationCurrent).bits.get(word), 2U);
}

TEST(Dma, MemTileReadsOnIntoItsEasternNeighbour) {
  Rig rig;
  int64_t words = rig.device.spec(kMem).memoryBytes / kWordBytes;
  rig.fill(kMem, (words - 2) * kWordBytes, {1, 2});
  rig.fill({1, 1}, 0, {3, 4});
  EXPECT_THAT(drain(rig, kMem, linear(4, {{Address, words - 2}}), 4), ElementsAre(1, 2, 3, 4));
}

TEST(Dma, MemTileBeyondTheEdgeHoldsDataWithAWarning) {
  Rig rig("npu1_1col");
  Descriptor west = linear(3, {{Address, -rig.device.spec(kMem).memoryBytes / kWordBytes}});
  rig.fill(kCore, 0, {1, 2, 3});
  rig.flow({kCore, kDma0}, {kMem, kDma0}, 0);
  rig.flow({kMem, kDma0}, {kCore, kDma0}, 0);
  rig.start(kCore, kOut0, 0, linear(3));
  rig.start(kCore, kIn0, 1, linear(3, {{Address, 3}}));
  rig.beginSequence();
  rig.start(kMem, kIn0, 0, west);
  rig.start(kMem, kOut0, 1, west);
  EXPECT_THAT(rig.report(), HasSubstr("uses address 0x0, in a mem tile beyond the edge"));
  EXPECT_THAT(rig.memory(kCore, 3, 3), ElementsAre(1, 2, 3));
  EXPECT_THAT(rig.memory(kMem, 0, 3), ElementsAre(0, 0, 0));
}

TEST(Dma, CompressesEachGroupToAMaskAndItsBytes) {
  Rig rig("npu1_1col");
  rig.fill(kCore, 0, {0x00110022, 0, 0, 0x33000000, 0, 0, 0x4455, 0});
  rig.write(kCore, rig.device.spec(kCore).controlOffset(kOut0), 0x10);
  EXPECT_THAT(drain(rig, kCore, linear(16, {{Compression, 1}}), 4),
              ElementsAre(0x03008005, 0x55331122, 0x44, 0));
}

TEST(Dma, CompressesGroupsOf64BytesOnAie2p) {
  Rig rig;
  rig.fill(kCore, 0, {0x11, 0, 0, 0, 0, 0, 0, 0, 0x2200, 0, 0, 0, 0, 0, 0, 0x33000000});
  rig.fill(kCore, 64, {0x44});
  rig.write(kCore, rig.device.spec(kCore).controlOffset(kOut0), 0x10);
  EXPECT_THAT(drain(rig, kCore, linear(32, {{Compression, 1}}), 8),
              ElementsAre(1, 0x80000002, 0x332211, 0, 1, 0, 0x44, 0));
}

TEST(Dma, DecompressionUndoesCompression) {
  for (const char *device : {"npu1_1col", "npu2_1col"}) {
    Rig rig(device);
    // Groups that are empty in one half and in both, and a short last one.
    Words data = countFrom(0xFFF0, 68);
    std::fill_n(data.begin() + 8, 32, 0);
    rig.fill(kCore, 0, data);
    rig.flow({kCore, kDma0}, {kMem, kDma0}, 0);
    rig.write(kCore, rig.device.spec(kCore).controlOffset(kOut0), 0x10);
    rig.write(kMem, rig.device.spec(kMem).controlOffset(kIn0), 0x10);
    rig.start(kCore, kOut0, 0, linear(68, {{Compression, 1}}));
    rig.start(kMem, kIn0, 0, linear(68, {{Compression, 1}}));
    EXPECT_EQ(rig.report(), "");
    EXPECT_EQ(rig.memory(kMem, 0, 68), data);
  }
}

TEST(Dma, FinishesOnTlastAndCountsTheWords) {
  Rig rig;
  const TileSpec &spec = rig.device.spec(kMem);
  rig.fill(kCore, 0, {7, 8, 9});
  rig.flow({kCore, kDma0}, {kMem, kDma0}, 0);
  rig.write(kMem, spec.controlOffset(kIn0), 3 << 16);
  rig.start(kCore, kOut0, 0, linear(3), 2);
  rig.start(kMem, kIn0, 2, linear(4, {{IterationStep, 3}, {IterationWrap, 1}}), 2);
  rig.beginSequence();
  rig.emit(MaskPoll{rig.device.address(kMem, spec.finishOnTlastCount[0]), 0x82000003, ~0U});
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kMem, 0, 8), ElementsAre(7, 8, 9, 0, 7, 8, 9, 0));
  EXPECT_EQ(rig.peek(kMem, spec.finishOnTlastCount[0]), 0xC2000003);
}

TEST(Dma, OutOfOrderPacketsNameTheirDescriptors) {
  Rig rig;
  rig.fill(kCore, 0, {1, 2, 3, 4});
  rig.packetFlow({kCore, kDma0}, {kMem, kDma0}, 0, {3, 0, true});
  rig.write(kMem, rig.device.spec(kMem).controlOffset(kIn0), 0x8);
  rig.setBd(kMem, 5, linear(2));
  rig.setBd(kMem, 6, linear(2, {{Address, 2}}));
  rig.push(kMem, kIn0, 0, 2);
  Descriptor packet = linear(2, {{PacketEnable, 1}, {PacketId, 3}});
  rig.start(kCore, kOut0, 0, with(packet, {{OutOfOrderId, 6}}));
  rig.start(kCore, kOut0, 1, with(packet, {{OutOfOrderId, 5}, {Address, 2}}));
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kMem, 0, 4), ElementsAre(3, 4, 1, 2));
}

TEST(Dma, StatusShowsTheQueueAndResetEmptiesIt) {
  Rig rig;
  const TileSpec &spec = rig.device.spec(kCore);
  rig.setBd(kCore, 3, linear(4, {{AcquireEnable, 1}, {AcquireValue, -1}}));
  rig.beginSequence();
  for (int i = 0; i < 6; ++i)
    rig.push(kCore, kOut0, 3);
  EXPECT_THAT(rig.report(),
              HasSubstr("pushed to MM2S 0 of tile (0, 2) is lost: its queue is full"));
  EXPECT_EQ(rig.peek(kCore, spec.statusOffset(kOut0)), 0x034C0006U);

  rig.stream.instructions.clear();
  rig.write(kCore, spec.controlOffset(kOut0), 2);
  rig.write(kCore, spec.controlOffset(kOut0), 0);
  rig.write(kCore, spec.statusOffset(kOut0), 1 << 18);
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.peek(kCore, spec.statusOffset(kOut0)), 0x03000000U);
}

TEST(Dma, MaskPollWaitsForAChannel) {
  Rig rig;
  rig.flow({kShim, kDma0}, {kShim, kDma0}, 0);
  rig.buffers = {countFrom(0, 50000), Words(50000)};
  rig.options.drainCycles = 0;
  rig.beginSequence();
  rig.startHost(kOut0, 0, 0, linear(50000));
  rig.startHost(kIn0, 1, 1, linear(50000));
  rig.emit(MaskPoll{rig.device.spec(kShim).statusOffset(kIn0), 0, 0x0078003C});
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.buffers[1], rig.buffers[0]);
}

TEST(Dma, ScratchpadAndBiasedPatchesMoveTheAddress) {
  Rig rig;
  rig.flow({kShim, kDma0}, {kCore, kDma0}, 0);
  rig.start(kCore, kIn0, 0, linear(2));
  rig.buffers.assign(6, countFrom(0, 16));
  rig.launch.scratchpad = {0, 3};
  rig.beginSequence();
  uint32_t address = rig.device.spec(kShim).bdFieldOffset(0, Address);
  rig.emit(CreateScratchpad{0, 8});
  rig.setBd(kShim, 0, linear(2));
  rig.emit(AddressPatch{address, 5, kHostAddressBias + 8});
  rig.emit(UpdateRegister{1, UpdateFunction::Multiply, 4, address});
  rig.push(kShim, kOut0, 0);
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kCore, 0, 2), ElementsAre(5, 6));
}

TEST(Dma, TokensFromOtherTilesTravelTheirRoute) {
  Rig rig("npu1");
  constexpr DmaChannel kOut5{DmaDirection::MM2S, 5};
  rig.packetFlow({kMem, kControl}, {kShim, {Bundle::South, 0}}, 0, {26, 5, true});
  rig.flow({kMem, {Bundle::DMA, 5}}, {kCore, kDma0}, 0);
  rig.write(kMem, rig.device.spec(kMem).controlOffset(kOut5), 26 << 8);
  rig.setBd(kMem, 24, linear(4));
  rig.beginSequence();
  rig.push(kMem, kOut5, 24, 1, true);
  rig.await(kOut5, kMem);
  EXPECT_EQ(rig.report(), "");
}

} // namespace
} // namespace tessera::sim::rig
