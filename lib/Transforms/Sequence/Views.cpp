#include "Views.h"

#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace tessera::sequence {
namespace {

constexpr StringLiteral kNotContiguous =
    "is not contiguous; use the whole buffer, and give the transfer sizes and strides";

LogicalResult refuseGaps(SequenceBuilder &builder, Value view, StringRef what) {
  InFlightDiagnostic diagnostic = builder.error() << "uses " << what << " that " << kNotContiguous;
  diagnostic.attachNote(view.getLoc()) << "it has the type " << view.getType();
  return diagnostic;
}

/// A run-time stride that is not trusted counts as a gap.
bool hasRowMajorLayout(MemRefType type, bool trustsRuntimeStrides) {
  if (type.getLayout().isIdentity())
    return true;
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(type.getStridesAndOffset(strides, offset)))
    return false;
  int64_t inside = 1; // 0 once it depends on a run-time size.
  for (auto [size, stride] : llvm::reverse(llvm::zip(type.getShape(), strides))) {
    if (size != 1 && stride != inside && !(trustsRuntimeStrides && ShapedType::isDynamic(stride)))
      return false;
    inside = ShapedType::isDynamic(size) ? 0 : inside * size;
  }
  return true;
}

LogicalResult reinterpret(SequenceBuilder &builder, memref::ReinterpretCastOp recast,
                          Origin &origin) {
  Scalar inside = 1;
  Scalar isContiguous = 1;
  const SmallVector<OpFoldResult> sizes = recast.getMixedSizes();
  const SmallVector<OpFoldResult> strides = recast.getMixedStrides();
  for (auto [mixedSize, stride] : llvm::zip(llvm::reverse(sizes), llvm::reverse(strides))) {
    Scalar size = builder.scalar(mixedSize);
    Scalar isSingle = equal(size, 1);
    isContiguous = isContiguous & (isSingle | equal(builder.scalar(stride), inside));
    inside = inside * size;
  }
  if (isContiguous.is(0))
    return refuseGaps(builder, recast, "a strided view");
  // Designs write an offset of 0 to drop a subview's layout, and mean to keep its start.
  if (Scalar offset = builder.scalar(recast.getMixedOffsets().front()); !offset.is(0))
    origin.offsetBits = origin.baseBits + offset * elementBits(recast.getType());
  else
    origin.baseBits = origin.offsetBits;
  return builder.require(isContiguous, "the strides of a view must make it contiguous");
}

LogicalResult cut(SequenceBuilder &builder, memref::SubViewOp subview, Origin &origin) {
  auto [strides, unused] = subview.getSourceType().getStridesAndOffset();
  if (llvm::any_of(strides, ShapedType::isDynamic) || !hasRowMajorLayout(subview.getType(), false))
    return refuseGaps(builder, subview, "a subview");
  for (auto [offset, stride] : llvm::zip(subview.getMixedOffsets(), strides))
    origin.offsetBits =
        origin.offsetBits + builder.scalar(offset) * (stride * elementBits(subview.getType()));
  return success();
}

} // namespace

FailureOr<Origin> originOf(SequenceBuilder &builder, Value view) {
  Operation *op = view.getDefiningOp();
  if (!isa_and_present<memref::CastOp, memref::ReinterpretCastOp, memref::SubViewOp, memref::ViewOp,
                       memref::CollapseShapeOp, memref::ExpandShapeOp>(op)) {
    if (auto type = dyn_cast<MemRefType>(view.getType()); type && !hasRowMajorLayout(type, true))
      return refuseGaps(builder, view, "strided memory");
    return Origin{view};
  }
  FailureOr<Origin> origin = originOf(builder, op->getOperand(0));
  if (failed(origin))
    return failure();
  if (auto bytes = dyn_cast<memref::ViewOp>(op)) {
    origin->offsetBits = origin->offsetBits + builder.scalar(bytes.getByteShift()) * 8;
    origin->baseBits = origin->offsetBits;
  }
  if (auto recast = dyn_cast<memref::ReinterpretCastOp>(op);
      recast && failed(reinterpret(builder, recast, *origin)))
    return failure();
  if (auto subview = dyn_cast<memref::SubViewOp>(op);
      subview && failed(cut(builder, subview, *origin)))
    return failure();
  return origin;
}

} // namespace tessera::sequence
