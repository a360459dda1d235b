// What a write to each word of an array does, for the solvers that leave writes out.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Formats/Instructions.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tessera::roles {

constexpr uint32_t kAllBits = ~0U;

enum class Role : uint8_t {
  Data,           ///< Survives a reset, and any core or channel may change it.
  Program,        ///< Survives a reset, and only a write changes it.
  Setting,        ///< Holds what was last written.
  Lock,           ///< A setting that cores and channels also change.
  Descriptor,     ///< A setting, but for its iteration counter.
  ChannelControl, ///< A setting that also resets its channel.
  Queue,          ///< Each write starts a task.
  CoreControl,
  Other, ///< Timers, counters, trace and events: writing a value back may not restore them.
};

/// Some bits of a word.
struct Word {
  uint32_t value = 0;
  uint32_t mask = 0;

  void set(uint32_t bits, uint32_t where) {
    value = (value & ~where) | (bits & where);
    mask |= where;
  }
  bool holds(uint32_t bits, uint32_t where) const {
    return (mask & where) == where && ((value ^ bits) & where) == 0;
  }
  bool operator==(const Word &) const = default;
};

inline bool within(uint32_t offset, uint32_t base, uint32_t bytes) { return offset - base < bytes; }

Role roleOf(const Device &device, uint32_t address);
/// The channel whose control register is at `offset`.
std::optional<DmaChannel> channelAt(const TileSpec &tile, uint32_t offset);
/// Whether the register is that of the switch's master for control packets.
bool routesToControlPort(const Device &device, uint32_t address);
/// Gives each address and value.
void forEachWord(const BlockWrite &block, llvm::function_ref<void(uint32_t, uint32_t)> store);

} // namespace tessera::roles
