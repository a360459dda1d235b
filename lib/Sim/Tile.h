// One tile: its parts, and the register map that leads to them.
#pragma once

#include "Array.h"
#include "Control/ControlPort.h"
#include "Core/CoreUnit.h"
#include "Dma/Channel.h"
#include "Events/EventUnit.h"
#include "Locks.h"
#include "Stream/Switch.h"
#include "TileMemory.h"

#include "llvm/ADT/DenseMap.h"

#include <deque>

namespace tessera::sim {

class Tile {
public:
  Tile(Array &array, TileCoord coord);

  // Offsets are word-aligned and inside the tile.

  void write(uint32_t offset, uint32_t value);
  /// Writes them all at once, if they all lie in data memory.
  bool writeMemory(uint32_t offset, llvm::ArrayRef<uint32_t> words);
  uint32_t read(uint32_t offset);
  /// A read without side effects.
  uint32_t peek(uint32_t offset) const;
  /// What was last written to a register.
  uint32_t stored(uint32_t offset, uint32_t resetValue = 0) const {
    auto found = written.find(offset);
    return found == written.end() ? resetValue : found->second;
  }
  /// Whether the word changes as channels move data, and so lags until they are flushed.
  bool followsTransfers(uint32_t offset) const;
  void flushChannels();
  void addRegisters(std::map<uint32_t, uint32_t> &registers) const;
  void addTo(State &state);
  /// Whether the register decides where streams go.
  bool routesWith(uint32_t offset) const;

  /// Adds this tile as the source of a packet header, and the parity.
  uint32_t header(uint32_t bits) const;
  Channel *channel(DmaChannel id);

  /// Each is null until one of its registers is used, so that unused events cost one test.
  EventUnit *coreEvents() const { return eventUnits[0].get(); }
  EventUnit *portEvents() const { return eventUnits[0].get(); }
  EventUnit *memoryEvents() const { return eventUnits[core ? 1 : 0].get(); }

  template <typename Visit>
  void forEachMover(Visit visit) {
    for (Channel &channel : channels)
      visit(channel);
    for (auto &[slave, junction] : streamSwitch.junctions)
      visit(junction);
    visit(controlPort.sender);
    for (std::unique_ptr<EventUnit> &events : eventUnits)
      if (events)
        visit(events->trace.sender);
  }

  Array &array;
  const TileCoord coord;
  const TileSpec &spec;
  TileMemory memory;
  Locks locks;
  Descriptors descriptors;
  std::deque<Channel> channels; ///< S2MM, then MM2S.
  Switch streamSwitch;
  ControlPort controlPort;
  TokenPort tokenPort; ///< Only a shim's is ever connected.
  std::unique_ptr<CoreUnit> core;
  std::array<std::unique_ptr<EventUnit>, 2> eventUnits; ///< By Trace port.

private:
  bool isMemory(uint32_t offset) const { return offset < memory.bytes.size(); }
  bool isProgram(uint32_t offset) const {
    return offset - spec.programOffset < static_cast<uint32_t>(spec.programBytes);
  }
  std::optional<int> lockAt(uint32_t offset) const;
  std::optional<uint32_t> requestLock(uint32_t offset);
  bool writeChannel(uint32_t offset, uint32_t value);
  std::optional<uint32_t> peekChannel(uint32_t offset) const;
  void writeCore(uint32_t offset, uint32_t value);
  /// Creates the unit that owns the register, if one does.
  EventUnit *eventUnitFor(uint32_t offset);

  llvm::DenseMap<uint32_t, uint32_t> written;
};

} // namespace tessera::sim
