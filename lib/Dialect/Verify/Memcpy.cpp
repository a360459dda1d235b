// The rules of aiex.npu.dma_memcpy_nd.
#include "Checks.h"
#include "References.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Solvers/Pattern/AccessPattern.h"

#include <numeric>

using namespace mlir;

namespace tessera {
namespace {

bool hasLengthParameter(aiex::DmaMemcpyNdOp copy) {
  return copy.getLengthParameterAttr() || copy.getLengthStateTableIdxAttr();
}

bool isDynamic(aiex::DmaMemcpyNdOp copy) {
  return llvm::any_of(copy->getOperands().drop_front(),
                      [](Value value) { return !constantOf(value); });
}

bool isPadded(aiex::DmaMemcpyNdOp copy) {
  return (copy.getD0ZeroBefore() | copy.getD1ZeroBefore() | copy.getD2ZeroBefore() |
          copy.getD0ZeroAfter() | copy.getD1ZeroAfter() | copy.getD2ZeroAfter()) != 0;
}

Check checkStart(aiex::DmaMemcpyNdOp copy) {
  int64_t start = 0;
  bool isKnown = true;
  for (auto [mixedOffset, mixedStride] :
       llvm::zip(copy.getMixedOffsets(), copy.getMixedStrides())) {
    std::optional<int64_t> offset = constantOf(mixedOffset);
    std::optional<int64_t> stride = constantOf(mixedStride);
    if (checkRange(copy, "an offset", offset, 0, INT64_MAX))
      return failure();
    isKnown &= offset && stride;
    start = saturatingAdd(start, saturatingMultiply(offset.value_or(0), stride.value_or(0)));
  }
  if (start == INT64_MAX)
    return copy.emitOpError() << "starts at an element whose index overflows 64 bits";
  return failure(isKnown && !deviceOf(copy).isAie1() &&
                 checkWholeWords(copy, "the start", start, elementBits(copy.getBufferType())));
}

/// The pattern with each run-time entry replaced by a value that is always legal.
AccessPattern constantPart(aiex::DmaMemcpyNdOp copy) {
  int64_t bits = elementBits(copy.getBufferType());
  int64_t word = 32 / std::gcd(bits, 32);
  SmallVector<int64_t> sizes;
  SmallVector<int64_t> strides;
  for (auto [i, size, stride] : llvm::enumerate(copy.getMixedSizes(), copy.getMixedStrides())) {
    bool isInnermost = i == 3;
    sizes.push_back(constantOf(size).value_or(isInnermost ? word : 1));
    strides.push_back(constantOf(stride).value_or(isInnermost ? 1 : word));
  }
  return AccessPattern::ofTransfer(bits, 0, sizes, strides);
}

Check report(Operation *op, llvm::Error error) {
  if (error)
    return op->emitOpError() << "cannot be encoded: " << toString(std::move(error));
  return success();
}

/// Whether a pattern is linear cannot be known before its run-time entries are.
Check checkConstantSizes(aiex::DmaMemcpyNdOp copy, const AccessPattern &pattern,
                         const TileSpec &spec) {
  ArrayRef<Dimension> inner = pattern.dimensions;
  SmallVector<OpFoldResult> sizes = copy.getMixedSizes();
  bool isOneRun = constantOf(sizes[1]) == 1 && constantOf(sizes[2]) == 1;
  if (isOneRun || (constantsOf(sizes) && constantsOf(copy.getMixedStrides())))
    return success();
  return failure(checkRange(copy, "the innermost size in words",
                            saturatingMultiply(inner.back().size, pattern.elementBits) / 32, 1,
                            spec.bdLayout.max(BdField::D0Wrap)) ||
                 checkRange(copy, "the size of dimension 1", inner[inner.size() - 2].size, 1,
                            spec.bdLayout.max(BdField::D1Wrap)));
}

} // namespace

LogicalResult aiex::DmaMemcpyNdOp::verify() {
  if (checkMixedList(*this, "offsets", getStaticOffsets(), getOffsets()) ||
      checkMixedList(*this, "sizes", getStaticSizes(), getSizes()) ||
      checkMixedList(*this, "strides", getStaticStrides(), getStrides()) ||
      checkRange(*this, "the width of an element in bits", elementBits(getBufferType()), 1, 32))
    return failure();
  if (std::optional<int64_t> bytes = bytesOf(getBufferType()); bytes && *bytes < kWordBytes)
    return emitOpError() << "moves from " << getBufferType() << ", which is smaller than one word";
  if (isDynamic(*this) && (isPadded(*this) || hasLengthParameter(*this)))
    return emitOpError()
           << "needs constant offsets, sizes and strides beside padding or a length parameter";
  return failure(checkStart(*this) ||
                 checkBusSettings(*this, TileKind::ShimNoc, getBurstLength(), getAxcache()) ||
                 checkHasPacketId(*this, getPacketAttr()) ||
                 (!deviceOf(*this).isAie1() && checkPacket(*this, getPacketAttr())) ||
                 checkTransferParameters(*this));
}

LogicalResult verifyOnChannel(aiex::DmaMemcpyNdOp copy, aie::ShimDmaAllocationOp allocation) {
  bool hasRuntimeEntry = isDynamic(copy);
  if (!allocation && hasRuntimeEntry)
    return copy.emitOpError() << "has run-time entries, so " << copy.getMetadataAttr()
                              << " must be an aie.shim_dma_allocation; use a DMA task for a fifo";
  if (!allocation || (!hasRuntimeEntry && !coordOf(allocation.getTile())))
    return success();
  if (checkTile(copy, allocation.getTile(), TileKind::ShimNoc))
    return failure();

  // AIE1 transfers are held to the limits of AIE2, but cannot repeat.
  const Device &device = deviceOf(copy);
  const TileSpec &spec =
      (device.isAie1() ? *Device::named("npu1") : device).spec(TileKind::ShimNoc);
  AccessPattern pattern = constantPart(copy);
  if (device.isAie1() &&
      checkRange(copy, "the outermost size on AIE1", pattern.iteration.size, 1, 1))
    return failure();
  if (hasRuntimeEntry && checkConstantSizes(copy, pattern, spec))
    return failure();
  if (hasRuntimeEntry || device.isAie1() || hasLengthParameter(copy))
    return report(copy, encodeTransfer(pattern, spec).takeError());
  return report(copy, splitIntoTasks(pattern, spec).takeError());
}

} // namespace tessera
