// What the integer ops of a dynamic sequence compute.
#pragma once

#include "mlir/IR/Operation.h"

#include <optional>

namespace tessera {

struct IntegerOp {
  llvm::StringRef name;
  llvm::StringRef definedWhen; ///< This and the next are C++, as IntegerOps.def describes.
  llvm::StringRef result;
  /// No value where the op is undefined, as for a division by zero.
  std::optional<uint64_t> (*apply)(uint64_t a, uint64_t b, uint64_t c, unsigned bits);
};

llvm::ArrayRef<IntegerOp> allIntegerOps();
/// Null unless this is a known `arith` op on integers of at most 64 bits.
const IntegerOp *integerOpOf(mlir::Operation *op);

/// 64 for `index`, and 0 for a type that a sequence cannot compute with.
unsigned integerBitsOf(mlir::Type type);

} // namespace tessera
