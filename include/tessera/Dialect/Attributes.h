// The two dialects with their enums, attributes and types, but without their ops.
#pragma once

#include "tessera/Device/Device.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

#include "tessera/Dialect/Enums.h.inc"

namespace tessera {

// The keywords of the enums that Device/Basics.h declares. DeviceEnums.td defines these.
llvm::StringRef stringifyBundle(Bundle value);
llvm::StringRef stringifyDmaDirection(DmaDirection value);
llvm::StringRef stringifyTileKind(TileKind value);
llvm::StringRef stringifyTileModule(TileModule value);
std::optional<Bundle> symbolizeBundle(llvm::StringRef keyword);
std::optional<DmaDirection> symbolizeDmaDirection(llvm::StringRef keyword);
std::optional<TileKind> symbolizeTileKind(llvm::StringRef keyword);
std::optional<TileModule> symbolizeTileModule(llvm::StringRef keyword);

/// These let a diagnostic take what raw_ostream takes.
mlir::Diagnostic &operator<<(mlir::Diagnostic &diagnostic, TileCoord tile);
mlir::Diagnostic &operator<<(mlir::Diagnostic &diagnostic, Port port);
mlir::Diagnostic &operator<<(mlir::Diagnostic &diagnostic, DmaChannel channel);

} // namespace tessera

#include "tessera/Dialect/AieDialect.h.inc"
#include "tessera/Dialect/AiexDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "tessera/Dialect/Attributes.h.inc"
#define GET_TYPEDEF_CLASSES
#include "tessera/Dialect/AieTypes.h.inc"
#define GET_TYPEDEF_CLASSES
#include "tessera/Dialect/AiexTypes.h.inc"
