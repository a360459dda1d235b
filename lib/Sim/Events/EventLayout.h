// Where one kind of module has its event registers, and how it numbers its events.
#pragma once

#include "tessera/Device/Basics.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <bitset>

namespace tessera::sim {

constexpr int kMaxEvents = 256;
using EventSet = std::bitset<kMaxEvents>;

/// The same in every module.
constexpr int kTrueEvent = 1, kTimerSyncEvent = 3, kTimerReachedEvent = 4, kFirstCounterEvent = 5;
constexpr int kBroadcastLines = 16;
constexpr int kPortSelectors = 8;

/// Offsets in a module's block.
namespace event_register {
constexpr uint32_t kTimerControl = 0x000, kGenerate = 0x008, kBroadcast = 0x010;
constexpr uint32_t kBroadcastBlock = 0x050, kTraceControl = 0x0D0, kTracePacket = 0x0D4;
constexpr uint32_t kTraceStatus = 0x0D8, kTraceSlots = 0x0E0, kTimerTrigger = 0x0F0, kTimer = 0x0F8;
constexpr uint32_t kStatus = 0x200, kComboInputs = 0x400, kComboControl = 0x404, kEdges = 0x408;
constexpr uint32_t kGroupMasks = 0x500, kEnd = 0x540;
} // namespace event_register

/// Offsets in a module's block of performance counters.
namespace counter_register {
constexpr uint32_t kControl = 0x00, kReset = 0x08, kValue = 0x20, kThreshold = 0x80, kEnd = 0x90;
} // namespace counter_register

/// A mem tile's choice of the channels that raise DMA events.
constexpr uint32_t kChannelSelectionOffset = 0xA06A0;
/// From a core's control register.
constexpr uint32_t kCoreEnableEvents = 0x8, kCoreResetEvent = 0xC;

struct ModuleRegisters {
  uint32_t block;
  uint32_t counterBlock;
  int counters;
  uint32_t selectorMask;

  static const ModuleRegisters &of(TileModule module);
};

struct EventLayout : ModuleRegisters {
  EventLayout(Arch arch, TileModule module);

  /// Events that the model has no source for.
  bool isUnmodelled(int event, bool hasBanks, bool hasMachineCode) const;

  struct Group {
    int event;
    int members; ///< They follow the group's own event.
  };

  llvm::ArrayRef<llvm::StringRef> names;
  llvm::SmallVector<Group, 9> groups; ///< In the order of their mask registers.
  // The first event of each run, or 0 if the module has none.
  int combo = 0;
  int edge = 0;
  int stall = 0;
  int instruction = 0;
  int programCounter = 0;
  int dma = 0;
  int lock = 0;
  int port = 0;
  int conflict = 0;
  int broadcast = 0;
  int lockSelectors = 0;
};

} // namespace tessera::sim
