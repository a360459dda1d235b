// The switches of a device as a graph, less what existing settings have taken.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Solvers/Route/Model.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/bit.h"

#include <array>

namespace tessera::routing {

/// One bit for each physical port index of a switch.
using PortSet = uint32_t;
/// A port of any switch: its tile's index times kPortsPerTile, plus its physical index. A wire
/// goes by the slave port where it arrives.
using PortId = int;
constexpr int kPortsPerTile = 32;
constexpr PortId kNoPort = -1;

constexpr PortId portId(int tile, int index) { return tile * kPortsPerTile + index; }
constexpr int tileOf(PortId port) { return static_cast<unsigned>(port) / kPortsPerTile; }
constexpr int indexOf(PortId port) { return static_cast<unsigned>(port) % kPortsPerTile; }
constexpr PortSet only(int index) { return PortSet{1} << index; }

/// The positions of the bits set in a word, lowest first, for a range-based loop.
struct Members {
  uint32_t rest;
  Members begin() const { return *this; }
  static Members end() { return {0}; }
  int operator*() const { return llvm::countr_zero(rest); }
  void operator++() { rest &= rest - 1; }
  bool operator==(const Members &) const = default;
};

/// kNoPort if the tile's switch has no such port.
PortId findPort(const Device &device, PortSide side, TileCoord tile, Port port);

class Fabric {
public:
  /// What the switches of one kind of tile have in common.
  struct Crossbar {
    std::array<PortSet, kPortsPerTile> reach{}; ///< The masters that each slave may feed.
    std::array<PortSet, 4> toward{};            ///< The masters of each direction of kCompass.
    PortSet turnsFreely = 0; ///< Slaves that reach every wire which does not lead back.
  };
  struct Switch {
    TileCoord coord;
    const Crossbar *crossbar = nullptr;
    PortSet open = 0;      ///< Masters whose wire any flow may take.
    PortSet shareable = 0; ///< Masters whose wire carries existing packet routes.
    PortSet circuitSlaves = 0;
    PortSet circuitMasters = 0;
    PortSet packetMasters = 0;
  };

  /// Keeps references to both arguments.
  Fabric(const Device &device, const ArraySettings &existing);
  Fabric(const Fabric &) = delete;

  const Device &device;

  int portCount() const { return static_cast<int>(arrivals.size()); }
  const Switch &at(int tile) const { return switches[tile]; }
  PortSet reach(PortId slave) const { return at(tileOf(slave)).crossbar->reach[indexOf(slave)]; }
  /// The slave that a master's wire leads to, if it has one.
  PortId arrival(PortId master) const { return arrivals[master]; }
  PortId departure(PortId slave) const { return departures[slave]; }
  /// The open wires that run beside a wire, itself included.
  llvm::SmallVector<PortId, 8> linkOf(PortId slave) const;
  /// The existing rules of a slave.
  llvm::ArrayRef<PacketRule> rulesOf(PortId slave) const { return rules.lookup(slave); }

  Endpoint nameOf(PortSide side, PortId port) const;

  /// Keeps other flows off the wire of a master, because a flow begins or ends on it.
  void close(PortId master);

private:
  void addWires(int tile);
  void addSettings(TileCoord tile, const SwitchSettings &settings);
  void closeUsedWires(int tile);

  std::array<Crossbar, 4> crossbars;
  std::vector<Switch> switches;
  std::vector<PortId> arrivals;
  std::vector<PortId> departures;
  llvm::DenseMap<PortId, llvm::ArrayRef<PacketRule>> rules;
};

} // namespace tessera::routing
