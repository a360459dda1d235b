// What one kind of tile holds, and where its registers are.
#pragma once

#include "tessera/Device/Basics.h"
#include "tessera/Device/Descriptor.h"

#include <array>

namespace tessera {

/// The ports of a stream switch. A port's physical index selects its register.
struct SwitchSpec {
  struct PortRange {
    uint8_t first = 0;
    uint8_t count = 0;
  };
  using Ports = std::array<PortRange, kBundleCount>;
  /// The channels of a master bundle that a slave may feed.
  enum class Reach : uint8_t { None, Any, Same, First, Sixth };
  using Crossbar = std::array<std::array<Reach, kBundleCount>, kBundleCount>;

  Ports slaves{};
  Ports masters{};
  Crossbar crossbar{}; ///< By slave bundle, then master bundle.
  uint32_t base = 0;

  /// Counts ports that lead off the device too; Device::portCount does not.
  int count(PortSide side, Bundle bundle) const;
  int total(PortSide side) const;
  std::optional<int> indexOf(PortSide side, Port port) const;
  std::optional<Port> portAt(PortSide side, int index) const;
  /// Whether both ports exist and the crossbar joins them.
  bool connects(Port slave, Port master) const;

  uint32_t masterOffset(int index) const { return base + 4 * index; }
  uint32_t slaveOffset(int index) const { return base + 0x100 + 4 * index; }
  uint32_t slotOffset(int index, int slot) const { return base + 0x200 + 16 * index + 4 * slot; }
  uint32_t deterministicMergeOffset() const { return base + 0x800; }
  uint32_t portEventSelectionOffset() const { return base + 0xF00; }
  uint32_t controlPacketErrorsOffset() const { return base + 0xF30; }
};

/// Equally spaced registers.
struct RegisterArray {
  uint32_t base = 0;
  uint32_t stride = 0;
  constexpr uint32_t operator[](int index) const { return base + stride * index; }
};

/// Offsets are in bytes from the start of the tile. An offset or count of 0 means "none".
struct TileSpec {
  TileKind kind = TileKind::Core;

  int memoryBytes = 0; ///< Data memory, at offset 0.
  int banks = 0;
  int bufferAlignment = 0;    ///< What a given address must be a multiple of.
  int preferredAlignment = 0; ///< What a full-width vector access needs.
  int programBytes = 0;
  uint32_t programOffset = 0;

  int locks = 0;
  int maxLockValue = 0;
  RegisterArray lockValue;   ///< On AIE1, the lock's block of request addresses.
  uint32_t lockRequests = 0; ///< The request window.
  uint32_t lockEventSelection = 0;
  uint32_t lockOverflow = 0; ///< The underflow flags are 8 bytes on.

  int bds = 0;
  int dimensions = 0; ///< Of a descriptor, iteration aside.
  RegisterArray bd;
  BdLayout bdLayout;

  int channels = 0;                              ///< Per direction.
  int maxRepeat = 0;                             ///< Of a task, beyond its first run.
  std::array<RegisterArray, 2> channelControl{}; ///< By direction.
  std::array<RegisterArray, 2> channelStatus{};
  RegisterArray wordsWritten; ///< By S2MM channel, as is the next.
  RegisterArray finishOnTlastCount;
  RegisterArray padValue; ///< By MM2S channel.

  uint32_t coreControl = 0; ///< The status register follows it.
  uint32_t processorBus = 0;
  uint32_t cascadeControl = 0;

  SwitchSpec streamSwitch;

  int bankBytes() const { return memoryBytes / banks; }
  uint32_t controlOffset(DmaChannel channel) const {
    return channelControl[static_cast<int>(channel.direction)][channel.index];
  }
  uint32_t queueOffset(DmaChannel channel) const { return controlOffset(channel) + 4; }
  uint32_t statusOffset(DmaChannel channel) const {
    return channelStatus[static_cast<int>(channel.direction)][channel.index];
  }
  /// The word of descriptor `id` that holds `field`.
  uint32_t bdFieldOffset(int id, BdField field) const {
    return bd[id] + kWordBytes * bdLayout.place(field).word;
  }

  /// The half-open range of descriptors that a channel of either direction may use.
  std::pair<int, int> bdsOfChannel(int channel) const;
  /// Whether the channel can use the memory and locks of the mem tiles to its east and west.
  bool reachesNeighbours(int channel) const { return kind == TileKind::Mem && channel < 4; }
};

} // namespace tessera
