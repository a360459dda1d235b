// What each trace unit was told to watch. A capture holds only slot numbers; this gives them names.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Trace/Timeline.h"

#include <map>
#include <vector>

namespace tessera::trace {

constexpr int kSlotsPerUnit = 8;

struct UnitId {
  TileCoord tile;
  TileModule module = TileModule::Core;
  auto operator<=>(const UnitId &) const = default;
};

struct SwitchPort {
  TileCoord tile;
  PortSide side = PortSide::Slave;
  Port port;
  auto operator<=>(const SwitchPort &) const = default;
};

class Setup {
public:
  explicit Setup(const Device &device) : device(device) {}

  /// Takes any write of a design, in order, at an array address.
  void write(uint32_t address, uint32_t value, uint32_t mask = ~0U);
  /// A DMA channel counts as the `DMA` port of its tile, on a shim too.
  void nameFifo(SwitchPort port, llvm::StringRef fifo) { fifos.try_emplace(port, fifo); }

  /// Whether the design selects any event for the unit, which may lie off the device.
  bool configures(UnitId unit) const;
  /// The id in the unit's packets, and the mode of its frames.
  uint32_t packetId(UnitId unit) const;
  uint32_t mode(UnitId unit) const;
  /// Of a unit that is configured. `unit` and `slot` of the result are left to the caller.
  TrackInfo describeSlot(UnitId unit, int slot) const;

private:
  std::optional<uint32_t> written(UnitId unit, llvm::StringRef registerName) const;
  uint32_t field(UnitId unit, llvm::StringRef registerName, llvm::StringRef fieldName) const;
  std::optional<SwitchPort> watchedPort(UnitId unit, llvm::StringRef event) const;

  const Device &device;
  std::map<uint32_t, uint32_t> registers;
  std::map<SwitchPort, std::string> fifos;
};

} // namespace tessera::trace
