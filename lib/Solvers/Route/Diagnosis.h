// Explains why nets do not fit.
#pragma once

#include "Traffic.h"

namespace tessera::routing {

/// Fails if some straight cut through the array has fewer free wires than the nets need, which
/// proves that no routing exists.
llvm::Error checkCuts(const Fabric &fabric, llvm::ArrayRef<Net> nets);

/// What is wrong with a set of routes.
struct Congestion {
  std::vector<PortId> wires; ///< Wanted by rivals.
  std::vector<PortId> rules; ///< Slaves whose ids need too many rules.
  std::vector<Hop> selects;  ///< Hops to masters that need too many selects.

  size_t size() const { return wires.size() + rules.size() + selects.size(); }
};

/// Names the links and switches of `congestion`, and the flows that compete for each.
llvm::Error describeCongestion(const Traffic &traffic, const Congestion &congestion);

} // namespace tessera::routing
