#pragma once

#include "tessera/Toolchain/Host/KernelFacts.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tessera {

/// Reports a definition that would get other values than the design passes. Differences that change
/// nothing on a device are let through.
mlir::LogicalResult checkSignature(mlir::func::FuncOp declaration,
                                   const host::Signature &definition);

} // namespace tessera
