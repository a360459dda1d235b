#pragma once

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/IR/BuiltinOps.h"

namespace tessera {

/// Does what MLIR's own lowering of memrefs would get wrong for a core, or do slowly. External
/// functions take a memref as a pointer to its first element, copies need no run-time library, and
/// globals have the layout of Packing.h.
mlir::LogicalResult prepareMemRefs(mlir::ModuleOp module, const mlir::LLVMTypeConverter &types);

} // namespace tessera
