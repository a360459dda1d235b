// Between flow ops and the router's flows.
#pragma once

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Solvers/Route/Model.h"

#include <set>

namespace tessera {

/// Takes an `aie.flow` or an `aie.packet_flow`. Of the ids under a mask, it gives the lowest.
mlir::FailureOr<routing::Flow> readFlow(mlir::Operation *op);

/// Adds flow ops at the end of a device, leaving out what its flow ops say already.
class FlowWriter {
public:
  explicit FlowWriter(aie::DeviceOp device);

  /// The last op made, or null. A circuit takes one op for each destination.
  mlir::Operation *add(const routing::Flow &flow, mlir::Location loc);

  TileIndex tiles;
  mlir::OpBuilder builder;

private:
  using Pair = std::tuple<routing::Endpoint, std::optional<int>, routing::Endpoint, bool>;
  /// Whether the flow joins anything that was not joined before.
  bool record(const routing::Flow &flow);

  std::set<Pair> known;
};

} // namespace tessera
