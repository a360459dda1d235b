#include "tessera/Device/Device.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

using namespace tessera;

namespace {

const Device &npu1 = *Device::named("npu1");
const Device &npu2 = *Device::named("npu2");
const Device &vc1902 = *Device::named("xcvc1902");

TEST(Device, NamesAndEnumValuesAreUnique) {
  for (const Device &device : Device::all()) {
    EXPECT_EQ(Device::named(device.name), &device);
    EXPECT_EQ(Device::withEnumValue(device.enumValue), &device);
  }
  EXPECT_EQ(Device::named("npu9"), nullptr);
}

TEST(Device, AddressesSplitBackIntoTileAndOffset) {
  EXPECT_EQ(npu1.address({1, 2}, 0x32000), 0x02232000U);
  EXPECT_EQ(vc1902.address({1, 3}, 0x1D000), 0x008DD000U);
  for (const Device &device : Device::all()) {
    TileCoord corner{device.cols - 1, device.rows - 1};
    TileOffset split = device.splitAddress(device.address(corner, 0x3F004));
    EXPECT_EQ(split.tile, corner);
    EXPECT_EQ(split.offset, 0x3F004U);
  }
}

TEST(Device, Aie2CoreReachesWestButNotEast) {
  EXPECT_EQ(npu1.coreWindow({1, 3}, {1, 3})->addressBase, 0x70000U);
  EXPECT_EQ(npu1.coreWindow({1, 3}, {1, 3})->lockBase, 48);
  EXPECT_EQ(npu1.coreWindow({1, 3}, {0, 3})->addressBase, 0x50000U);
  EXPECT_FALSE(npu1.coreWindow({1, 3}, {2, 3}));
  EXPECT_FALSE(npu1.coreWindow({1, 2}, {1, 1}));
}

TEST(Device, Aie1MemorySideAlternatesByRow) {
  EXPECT_EQ(vc1902.coreWindow({5, 2}, {5, 2})->addressBase, 0x28000U);
  EXPECT_EQ(vc1902.coreWindow({5, 2}, {6, 2})->addressBase, 0x38000U);
  EXPECT_EQ(vc1902.coreWindow({5, 3}, {5, 3})->addressBase, 0x38000U);
  EXPECT_FALSE(vc1902.coreWindow({5, 3}, {6, 3}));
}

TEST(Device, MemTileDmaSeesThreeWindows) {
  EXPECT_EQ(npu1.dmaWindow({1, 1}, {1, 1})->addressBase, 0x80000U);
  EXPECT_EQ(npu1.dmaWindow({1, 1}, {2, 1})->lockBase, 128);
  EXPECT_EQ(npu1.dmaWindows({0, 1}).size(), 2U);
}

TEST(Device, EveryWireHasAPortAtBothEnds) {
  for (const Device &device : Device::all())
    for (int index = 0; index < device.tileCount(); ++index)
      for (Bundle direction : kCompass) {
        TileCoord tile = device.tileAt(index);
        TileCoord next = neighbour(tile, direction);
        if (device.contains(next))
          EXPECT_EQ(device.portCount(tile, PortSide::Master, direction),
                    device.portCount(next, PortSide::Slave, opposite(direction)));
      }
}

TEST(Device, StreamKeepsItsChannelThroughAMemTile) {
  const SwitchSpec &crossbar = npu2.spec(TileKind::Mem).streamSwitch;
  EXPECT_TRUE(crossbar.connects({Bundle::South, 3}, {Bundle::North, 3}));
  EXPECT_FALSE(crossbar.connects({Bundle::South, 3}, {Bundle::North, 2}));
  EXPECT_TRUE(crossbar.connects({Bundle::Trace, 0}, {Bundle::DMA, 5}));
  EXPECT_FALSE(crossbar.connects({Bundle::Trace, 0}, {Bundle::DMA, 0}));
}

TEST(Device, LongestBurstDependsOnTheArchitecture) {
  EXPECT_EQ(npu1.burstCode(0), 2);
  EXPECT_EQ(npu2.burstCode(0), 3);
  EXPECT_EQ(npu1.burstCode(512), std::nullopt);
  EXPECT_EQ(npu2.burstCode(100), std::nullopt);
}

TEST(Descriptor, EncodesAndDecodesSignedValues) {
  const BdLayout &layout = npu1.spec(TileKind::ShimNoc).bdLayout;
  Descriptor bd;
  bd[BdField::Length] = 2;
  bd[BdField::PacketEnable] = bd[BdField::PacketId] = bd[BdField::PacketType] = 1;
  bd[BdField::AcquireValue] = -1;
  bd[BdField::Valid] = 1;
  BdWords words = llvm::cantFail(layout.encode(bd));
  EXPECT_THAT(words, testing::ElementsAre(2, 0, 0x40090000, 0, 0, 0, 0, 0x02000FE0));
  EXPECT_EQ(layout.decode(words), bd);
}

TEST(Descriptor, RefusesRatherThanTruncates) {
  const BdLayout &layout = npu1.spec(TileKind::Core).bdLayout;
  Descriptor bd;
  bd[BdField::D0Wrap] = 256;
  EXPECT_EQ(toString(layout.encode(bd).takeError()),
            "the dimension 0 wrap is 256, but its field holds 0 to 255");
  bd = {};
  bd[BdField::D0PadAfter] = 1;
  EXPECT_THAT(toString(layout.encode(bd).takeError()), testing::HasSubstr("no such field"));
}

} // namespace
