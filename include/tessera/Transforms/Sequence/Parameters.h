// Scratchpad parameters as a host program sees them.
#pragma once

#include "tessera/Dialect/Attributes.h"

#include "mlir/IR/BuiltinOps.h"

namespace tessera {

struct ScratchpadParameter {
  std::string name;
  unsigned index = 0; ///< Of its word in the scratchpad.
  mlir::Type type;    ///< `bf16`, or an integer of at most 32 bits.
  ParameterKind kind = ParameterKind::Core;
  std::optional<std::pair<int64_t, int64_t>> bounds;
};

/// The parameters that aie-lower-scratchpad-parameters has numbered, in module order.
std::vector<ScratchpadParameter> scratchpadParametersOf(mlir::ModuleOp module);

/// The text of `params.txt`.
std::string parameterFileOf(mlir::ModuleOp module);

/// A core's parameter travels shifted left by this, since an update clears the low bits.
constexpr int kCoreParameterShift = 2;

} // namespace tessera
