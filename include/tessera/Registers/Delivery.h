// Orders a configuration for control packets. docs/internals/reconfiguration.md says why.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Formats/Instructions.h"

namespace tessera {

/// A write of one to four words that travels through the switches to a tile's control port.
struct PacketWrite {
  uint32_t address = 0;
  llvm::SmallVector<uint32_t, 4> words;
  bool operator==(const PacketWrite &) const = default;
};

/// A ConfigStep here is an instruction of the sequence, and needs no route.
using DeliveryStep = std::variant<PacketWrite, ConfigStep>;

/// Steps that leave a freshly reset array as `target` would, given that `overlay` was loaded
/// first. No step disturbs a route that a later packet takes, and nothing starts before every
/// route stands. With an empty `overlay`, the target's own control routes are taken to be loaded.
/// With `confirmsArrival`, the steps end only once every packet has reached its tile.
std::vector<DeliveryStep> planDelivery(const Device &device, llvm::ArrayRef<ConfigStep> target,
                                       llvm::ArrayRef<ConfigStep> overlay,
                                       bool confirmsArrival = false);

} // namespace tessera
