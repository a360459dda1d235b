#include "tessera/Dialect/Attributes.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"

#define GET_TYPEDEF_CLASSES
#include "tessera/Dialect/AiexTypes.cpp.inc"

using namespace mlir;

namespace tessera::aiex {

/// A byte for each mantissa, and one for the exponent.
static int bitsOfFormat(StringRef format) {
  return llvm::StringSwitch<int>(format)
      .Case("v8bfp16ebs8", 72)
      .Case("v16bfp16ebs16", 136)
      .Default(0);
}

LogicalResult BlockFloatType::verify(function_ref<InFlightDiagnostic()> emitError,
                                     StringRef format) {
  if (bitsOfFormat(format) == 0)
    return emitError() << "unknown block float format '" << format
                       << "'; the formats are v8bfp16ebs8 and v16bfp16ebs16";
  return success();
}

int BlockFloatType::getBits() const { return bitsOfFormat(getFormat()); }

llvm::TypeSize BlockFloatType::getTypeSizeInBits(const DataLayout &, DataLayoutEntryListRef) const {
  return llvm::TypeSize::getFixed(getBits());
}

uint64_t BlockFloatType::getABIAlignment(const DataLayout &, DataLayoutEntryListRef) const {
  return 1;
}

void AiexDialect::addBlockFloatType() { addTypes<BlockFloatType>(); }

} // namespace tessera::aiex
