// Finds the hangs that switch settings add to a design. It follows the settings as the checker
// does, and knows nothing of how the router chose them. See docs/internals/routing.md.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Solvers/Route/Workload.h"

#include <set>

namespace tessera::routing {

/// All that one source sends with one id, or in a circuit.
struct Stream {
  Endpoint source;
  std::optional<int> packetId;
  std::set<Endpoint> destinations = {};
  bool keepsHeader = false;
  /// The first of the caller's flows that asks for it. None if existing settings carry it.
  std::optional<int> flow = std::nullopt;
};

struct Hazards {
  /// One stream's packet waits for an arbiter that another's holds, and may do so for good.
  struct Wait {
    int waiter = 0; ///< An index into `streams`, like `holder`.
    int holder = 0;
    TileCoord tile;
    int arbiter = 0;
    /// Whether the two have an end in common, so that they meet under any routing.
    bool mustMeet = false;
    /// The receiver that stops the holder. None if packets alone block each other.
    std::optional<Endpoint> receiver = std::nullopt;
    int cycle = 0; ///< Equal among the waits that keep each other up.
  };

  std::vector<Stream> streams;
  std::vector<Wait> waits; ///< Empty if the settings add no hang.
  /// With any wait: the pairs of which one can stall until the other arrives, wherever they meet.
  std::vector<std::pair<int, int>> dependent;
};

/// `settings` carry `flows` and extend `existing`. What the existing settings do among themselves
/// is their author's affair, and is not reported.
Hazards findHazards(const Device &device, llvm::ArrayRef<Flow> flows, const Workload &workload,
                    const ArraySettings &settings, const ArraySettings &existing = {});

/// Names the flows of the first wait, of which there must be one.
RoutingError describeHazards(const Hazards &hazards);

} // namespace tessera::routing
