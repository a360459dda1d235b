// Elements lie back to back in memory, as DMA, initial values and kernels take them. LLVM would
// round the size of each up to a power of two bytes, so the others are reached through their bytes.
#pragma once

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/IR/BuiltinOps.h"

namespace tessera {

/// Whether the type is a memref of elements that LLVM would pad, such as i1, i4, i24 or
/// vector<3xi32>.
bool isPacked(mlir::Type type);

/// The plain bytes under a memref of a static shape, and `spare` more.
mlir::MemRefType bytesUnder(mlir::MemRefType type, int64_t spare = 0);

/// Turns each packed global into bytes, and its uses into views.
mlir::LogicalResult packGlobals(mlir::ModuleOp module);

/// Whether it is certain that the first element of a packed memref starts a byte.
bool startsOnByte(mlir::Value memref);
/// The address of that byte. `descriptor` is the converted memref.
mlir::Value firstPackedByte(mlir::OpBuilder &builder, mlir::Location loc, mlir::MemRefType type,
                            mlir::Value descriptor);

/// Reports an access to packed elements that the patterns below do not cover.
mlir::LogicalResult checkPackedAccesses(mlir::ModuleOp module);
void addPackedAccessPatterns(const mlir::LLVMTypeConverter &types,
                             mlir::RewritePatternSet &patterns);

} // namespace tessera
