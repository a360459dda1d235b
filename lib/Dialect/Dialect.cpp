#include "tessera/Dialect/Origin.h"
#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"

#include "tessera/Dialect/AieDialect.cpp.inc"
#include "tessera/Dialect/AiexDialect.cpp.inc"

using namespace mlir;

namespace tessera {
namespace {

/// Cores, DMA programs and sequences are compiled apart, so each keeps its own constants.
struct KeepConstantsLocal : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;

  bool shouldMaterializeInto(Region *region) const final {
    Operation *op = region->getParentOp();
    return isa<aie::CoreOp, aie::RuntimeSequenceOp, aie::BdChainOp>(op) || isDmaProgram(op);
  }
};

/// Lets a function, lock operations and all, be inlined into a core.
struct InlineIntoCores : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Region *dest, Region *, bool, IRMapping &) const final {
    return isa<aie::CoreOp>(dest->getParentOp());
  }
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final { return true; }
};

} // namespace

void aie::AieDialect::initialize() {
  getContext()->loadDialect<FactsDialect>();
  addAttributesAndTypes();
  addStructureOps();
  addRoutingOps();
  addDmaOps();
  addFifoOps();
  addTraceOps();
  addLegacyOps();
  addInterfaces<KeepConstantsLocal, InlineIntoCores>();
}

void aiex::AiexDialect::initialize() {
  addBlockFloatType();
  addNpuOps();
  addSequenceOps();
  addCertOps();
  addLegacyOps();
}

template <typename Printable>
static Diagnostic &append(Diagnostic &diagnostic, Printable value) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << value;
  return diagnostic << Twine(text);
}

Diagnostic &operator<<(Diagnostic &diagnostic, TileCoord tile) { return append(diagnostic, tile); }
Diagnostic &operator<<(Diagnostic &diagnostic, Port port) { return append(diagnostic, port); }
Diagnostic &operator<<(Diagnostic &diagnostic, DmaChannel channel) {
  return append(diagnostic, channel);
}

} // namespace tessera
