// Follows data through switch settings as the hardware would. It shares no logic with the router,
// so that a fault in one shows up in the other.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Solvers/Route/Model.h"

#include <set>

namespace tessera::routing {

/// Where the data of one source goes.
struct Journey {
  struct Crossing {
    TileCoord tile;
    Port slave;
    Port master;
  };
  struct Arrival {
    Endpoint end;
    /// Absent where the last hop is a circuit.
    const PacketMaster *master = nullptr;
  };
  std::vector<Crossing> crossings;
  /// Ports beyond which no setting leads: a tile's own, or a wire to an idle slave.
  std::vector<Arrival> arrivals;
  /// Slaves with rules of which none takes the data on.
  std::vector<Endpoint> deadEnds;
  /// Whether any switch on the way looks at the packet id.
  bool meetsRules = false;
};

/// Follows a circuit, or packets of `packetId`, no further than the masters in `stops`. Fails on
/// a loop, a duplicate, or a connection that the device does not have.
llvm::Expected<Journey> follow(const Device &device, const ArraySettings &settings,
                               const Endpoint &source, std::optional<int> packetId,
                               const std::set<Endpoint> &stops = {});

/// Fails unless the settings are legal and each flow reaches exactly its destinations, besides
/// those that `before` gave its source already.
llvm::Error checkRoutes(const Device &device, llvm::ArrayRef<Flow> flows,
                        const ArraySettings &settings, const ArraySettings &before = {});

/// The flows that settings carry, one for each source and packet id.
llvm::Expected<std::vector<Flow>> recoverFlows(const Device &device, const ArraySettings &settings);

} // namespace tessera::routing
