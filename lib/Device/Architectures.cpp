// The table of architectures. Each later one is stated as its differences from the one before.
#include "tessera/Device/Device.h"

#include "DescriptorLayouts.h"
#include "SwitchLayouts.h"

namespace tessera {
namespace {

constexpr int kKiB = 1024;

constexpr TileSpec &tileOf(ArchSpec &spec, TileKind kind) {
  return spec.tiles[static_cast<int>(kind)];
}

constexpr TileSpec shimPl(const SwitchSpec &streamSwitch) {
  return {.kind = TileKind::ShimPl, .streamSwitch = streamSwitch};
}

constexpr TileSpec kAie1CoreTile{
    .kind = TileKind::Core,
    .memoryBytes = 32 * kKiB,
    .banks = 4,
    .bufferAlignment = 16,
    .preferredAlignment = 16,
    .programBytes = 16 * kKiB,
    .programOffset = 0x20000,
    .locks = 16,
    .maxLockValue = 1,
    .lockValue = {0x1E000, 0x80},
    .bds = 16,
    .dimensions = 2,
    .bd = {0x1D000, 0x20},
    .bdLayout = layouts::kAie1Core,
    .channels = 2,
    .channelControl = {{{0x1DE00, 8}, {0x1DE10, 8}}},
    .coreControl = 0x32000,
    .streamSwitch = layouts::kAie1CoreSwitch,
};

constexpr TileSpec kAie1ShimTile{
    .kind = TileKind::ShimNoc,
    .locks = 16,
    .maxLockValue = 1,
    .lockValue = {0x14000, 0x80},
    .bds = 16,
    .dimensions = 1,
    .bd = {0x1D000, 0x14},
    .bdLayout = layouts::kAie1Shim,
    .channels = 2,
    .channelControl = {{{0x1D140, 8}, {0x1D150, 8}}},
    .streamSwitch = layouts::kAie1ShimSwitch,
};

constexpr TileSpec kAie2CoreTile{
    .kind = TileKind::Core,
    .memoryBytes = 64 * kKiB,
    .banks = 4,
    .bufferAlignment = 32,
    .preferredAlignment = 32,
    .programBytes = 16 * kKiB,
    .programOffset = 0x20000,
    .locks = 16,
    .maxLockValue = 63,
    .lockValue = {0x1F000, 0x10},
    .lockRequests = 0x40000,
    .lockEventSelection = 0x1F100,
    .lockOverflow = 0x1F120,
    .bds = 16,
    .dimensions = 3,
    .bd = {0x1D000, 0x20},
    .bdLayout = layouts::kAie2Core,
    .channels = 2,
    .maxRepeat = 255,
    .channelControl = {{{0x1DE00, 8}, {0x1DE10, 8}}},
    .channelStatus = {{{0x1DF00, 4}, {0x1DF10, 4}}},
    .wordsWritten = {0x1DF18, 4},
    .finishOnTlastCount = {0x1DF20, 4},
    .coreControl = 0x32000,
    .processorBus = 0x32038,
    .cascadeControl = 0x36060,
    .streamSwitch = layouts::kAie2CoreSwitch,
};

constexpr TileSpec kAie2MemTile{
    .kind = TileKind::Mem,
    .memoryBytes = 512 * kKiB,
    .banks = 8,
    .bufferAlignment = 4,
    .preferredAlignment = 4,
    .locks = 64,
    .maxLockValue = 63,
    .lockValue = {0xC0000, 0x10},
    .lockRequests = 0xD0000,
    .lockEventSelection = 0xC0400,
    .lockOverflow = 0xC0420,
    .bds = 48,
    .dimensions = 4,
    .bd = {0xA0000, 0x20},
    .bdLayout = layouts::kAie2Mem,
    .channels = 6,
    .maxRepeat = 255,
    .channelControl = {{{0xA0600, 8}, {0xA0630, 8}}},
    .channelStatus = {{{0xA0660, 4}, {0xA0680, 4}}},
    .wordsWritten = {0xA06B0, 4},
    .finishOnTlastCount = {0xA06C8, 4},
    .streamSwitch = layouts::kAie2MemSwitch,
};

constexpr TileSpec kAie2ShimTile{
    .kind = TileKind::ShimNoc,
    .locks = 16,
    .maxLockValue = 63,
    .lockValue = {0x14000, 0x10},
    .lockRequests = 0x40000,
    .lockEventSelection = 0x14100,
    .lockOverflow = 0x14120,
    .bds = 16,
    .dimensions = 3,
    .bd = {0x1D000, 0x20},
    .bdLayout = layouts::kAie2Shim,
    .channels = 2,
    .maxRepeat = 255,
    .channelControl = {{{0x1D200, 8}, {0x1D210, 8}}},
    .channelStatus = {{{0x1D220, 4}, {0x1D228, 4}}},
    .wordsWritten = {0x1D230, 4},
    .finishOnTlastCount = {0x1D238, 4},
    .streamSwitch = layouts::kAie2ShimSwitch,
};

constexpr ArchSpec kAie1{
    .arch = Arch::AIE1,
    .triple = "aie",
    .rowShift = 18,
    .colShift = 23,
    .coreWindowBase = 0x20000,
    .stackAlignment = 32,
    .cascadeBits = 384,
    .maxBurstBytes = 256,
    .shimMux = layouts::kShimMux,
    .tiles = {kAie1CoreTile,
              {.kind = TileKind::Mem},
              kAie1ShimTile,
              shimPl(layouts::kAie1ShimSwitch)},
};

constexpr ArchSpec kAie2{
    .arch = Arch::AIE2,
    .triple = "aie2",
    .rowShift = 20,
    .colShift = 25,
    .coreWindowBase = 0x40000,
    .stackAlignment = 32,
    .cascadeBits = 512,
    .maxBurstBytes = 256,
    .generation = 3,
    .shimMux = layouts::kShimMux,
    .tiles = {kAie2CoreTile, kAie2MemTile, kAie2ShimTile, shimPl(layouts::kAie2ShimSwitch)},
};

constexpr ArchSpec kAie2p = [] {
  ArchSpec spec = kAie2;
  spec.arch = Arch::AIE2P;
  spec.triple = "aie2p";
  spec.stackAlignment = 64;
  spec.maxBurstBytes = 512;
  spec.generation = 4;
  spec.hasBlockFloats = true;
  spec.compressionMaskWords = 2;
  tileOf(spec, TileKind::Core).preferredAlignment = 64;
  tileOf(spec, TileKind::Mem).padValue = {0xA06E0, 4};
  return spec;
}();

// What no source confirms is left empty, so that whatever needs it can refuse by name.
constexpr ArchSpec kAie2ps = [] {
  ArchSpec spec = kAie2p;
  spec.arch = Arch::AIE2PS;
  spec.triple = "";
  spec.generation = 0;
  spec.hasBlockFloats = false;
  spec.shimMux = {};
  TileSpec &core = tileOf(spec, TileKind::Core);
  core.coreControl = 0x38000;
  core.processorBus = 0;
  core.cascadeControl = 0;
  TileSpec &shim = tileOf(spec, TileKind::ShimNoc);
  shim.lockValue = {0, 0x10};
  shim.lockRequests = 0xC000;
  shim.lockEventSelection = shim.lockOverflow = 0;
  shim.bd = {0x9000, 0x30};
  shim.bdLayout = shim.bdLayout.withWords(9);
  shim.channelControl = {{{0x9300, 8}, {0x9310, 8}}};
  shim.channelStatus = {{{0x9320, 4}, {0x9328, 4}}};
  shim.wordsWritten = shim.finishOnTlastCount = {};
  return spec;
}();

} // namespace

const ArchSpec &Device::archSpec() const {
  static constexpr const ArchSpec *kSpecs[] = {&kAie1, &kAie2, &kAie2p, &kAie2ps};
  return *kSpecs[static_cast<int>(arch) - 1];
}

} // namespace tessera
