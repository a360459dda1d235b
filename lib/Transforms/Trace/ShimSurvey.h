// What a design's own data takes of each shim, before fifos have channels and tasks have ids.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include <map>
#include <set>

namespace tessera {

struct ShimColumn {
  std::map<int, mlir::Operation *> namedChannels; ///< S2MM only, as is the next.
  /// Ends that get a channel later. They take the lowest that is free.
  llvm::SmallVector<mlir::Operation *> openEnds;
  std::set<int> namedBds;
  /// Static descriptors that get an id later. They too take the lowest.
  int openBds = 0;
  /// The most descriptors without an id that the tasks of a sequence hold at once.
  int liveTaskBds = 0;
  bool hasCore = false;

  void takeChannel(mlir::Operation *op, std::optional<int> channel) {
    if (channel)
      namedChannels.try_emplace(*channel, op);
    else
      openEnds.push_back(op);
  }
};

/// By column.
std::vector<ShimColumn> surveyShims(aie::DeviceOp device);

} // namespace tessera
