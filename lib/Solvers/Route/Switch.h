// Turns the hops that cross one switch into its circuits, arbiters, selects and rules.
#pragma once

#include "Traffic.h"

namespace tessera::routing {

struct SwitchJob {
  const Traffic &traffic;
  const llvm::DenseMap<PortId, bool> &keepHeader;
  /// Priority routes take arbiters and selects from the top, and are marked.
  bool priority = false;
};

/// Appends to `settings`. Returns the masters that need more selects than their arbiter has, or
/// more arbiters than there are to keep nets apart. `settings` is then of no use.
PortSet programSwitch(const SwitchJob &job, int tile, SwitchSettings &settings);

} // namespace tessera::routing
