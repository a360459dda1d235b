// The passes that a design goes through, in order. Each leaves alone what is already lowered.
#pragma once

#include "tessera/Registers/Reconfigure.h"

#include "mlir/IR/BuiltinOps.h"

#include <string>

namespace tessera {

/// What changes a design's meaning. CompileFlags sets these from the command line.
struct CompileOptions {
  bool timePasses = false; ///< Changes nothing but what is printed.

  // Placement and memory.
  std::string placer = "sequential_placer";
  int placerSeed = 1;
  int coresPerColumn = -1;
  std::string allocationScheme;

  // Object fifos.
  bool dynamicFifos = true;
  bool packetSwitchedFifos = false;

  // Routing and control packets.
  bool allowDeadlockProneRouting = false;
  bool controlOverlay = false;
  bool loadByControlPackets = false;

  // Runtime sequences.
  bool keepNestedSequences = false; ///< Does not inline the sequences that `aiex.run` names.
  bool enforceQueueDepth = true;
  bool compactInstructions = false;
  bool expandLoadPdis = false;
  Reconfiguration reconfiguration = Reconfiguration::Full; ///< Delta implies expandLoadPdis.
};

/// Places, lowers trace and fifos, allocates and routes: the result is `physical.mlir`.
mlir::LogicalResult lowerToPhysical(mlir::ModuleOp module, const CompileOptions &options);

/// Lowers the runtime sequences of physical IR to the ops that an instruction stream can hold.
mlir::LogicalResult lowerSequences(mlir::ModuleOp module, const CompileOptions &options);

} // namespace tessera
