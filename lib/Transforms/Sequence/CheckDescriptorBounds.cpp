#include "Views.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Solvers/Pattern/AccessPattern.h"
#include "tessera/Transforms/Sequence/Passes.h"
#include "tessera/Transforms/Sequence/SequenceBuilder.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_CHECKDESCRIPTORBOUNDS
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

LogicalResult checkStaticBounds(sequence::SequenceBuilder &builder, aie::DmaBdOp bd,
                                const TileSpec &tile) {
  Value buffer = bd.getBuffer();
  Operation *declaration = buffer.getDefiningOp();
  std::optional<int64_t> offset = bd.getConstantOffset();
  std::optional sizes = bd.getConstantSizes();
  std::optional strides = bd.getConstantStrides();
  if (!isa_and_present<aie::BufferOp, aie::ExternalBufferOp>(declaration) ||
      !bytesOf(bd.getBufferType()) || !offset || !sizes || !strides || !bd.getConstantLen())
    return success();
  builder.onBehalfOf(bd);
  if (failed(sequence::originOf(builder, buffer)))
    return failure();
  AccessPattern pattern{.elementBits = elementBits(bd.getBufferType()),
                        .offset = *offset,
                        .length = bd.getConstantLen()};
  for (auto [size, stride] : llvm::zip(*sizes, *strides))
    pattern.dimensions.push_back({size, stride});
  for (auto [dimension, pad] : llvm::zip(
           pattern.dimensions, bd.getPadDimensions().value_or(ArrayRef<aie::BdPadLayoutAttr>())))
    std::tie(dimension.padBefore, dimension.padAfter) =
        std::pair(pad.getConstPadBefore(), pad.getConstPadAfter());
  if (aie::BdIterationAttr iteration = bd.getIterationAttr())
    pattern.iteration = {iteration.getSize(), iteration.getStride()};

  const int64_t elements = bd.getBufferType().getNumElements();
  const int64_t end = endOfStaticPattern(pattern, tile);
  if (end <= elements)
    return success();
  InFlightDiagnostic diagnostic = bd.emitOpError() << "reaches element " << end - 1 << " of ";
  if (auto name = declaration->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
    diagnostic << "@" << name.getValue();
  else
    diagnostic << "its buffer";
  diagnostic << ", which has " << elements << ", and so whatever lies behind that buffer; "
             << (bd.getMixedLen() ? "lower the offset or the len"
                                  : "give it a len, which defaults to the whole buffer")
             << ", or enlarge the buffer";
  diagnostic.attachNote(buffer.getLoc()) << "the buffer is declared here";
  return diagnostic;
}

struct CheckDescriptorBoundsPass : impl::CheckDescriptorBoundsBase<CheckDescriptorBoundsPass> {
  void runOnOperation() override {
    sequence::SequenceBuilder builder(getOperation());
    for (Operation &program : getOperation().getOps()) {
      std::optional<TileKind> kind =
          isDmaProgram(&program) ? kindOf(program.getOperand(0)) : std::nullopt;
      if (!kind)
        continue;
      const TileSpec &tile = getOperation().getTarget().spec(*kind);
      if (program
              .walk(
                  [&](aie::DmaBdOp bd) { return WalkResult(checkStaticBounds(builder, bd, tile)); })
              .wasInterrupted())
        return signalPassFailure();
    }
  }
};

} // namespace
} // namespace tessera
