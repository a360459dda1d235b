// A lowered runtime sequence as C++ that builds its instruction stream on the host. Each sequence
// becomes a function of its integer arguments:
//
//   std::optional<std::vector<uint32_t>> generate_txn_<device>_<sequence>(...)
//
// It gives the words that buildInstructions would, or no value where that reports an error.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "mlir/IR/OwningOpRef.h"

namespace tessera {

/// A module of `emitc` ops, or null after an error. The context must have that dialect loaded.
mlir::OwningOpRef<mlir::ModuleOp> buildGenerators(mlir::Location loc,
                                                  llvm::ArrayRef<aie::RuntimeSequenceOp> sequences,
                                                  bool foldHostAddressBias = true);

/// The same as a C++17 header that needs only the standard library.
mlir::FailureOr<std::string> buildSequenceCpp(aie::RuntimeSequenceOp sequence,
                                              bool foldHostAddressBias = true);

} // namespace tessera
