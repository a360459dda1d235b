// The rules of aie.dma_bd. Those for a task's descriptors are with the tasks.
#include "Checks.h"
#include "tessera/Solvers/Pattern/AccessPattern.h"

using namespace mlir;

namespace tessera::aie {
namespace {

/// AIE1 has two dimensions of another shape. Designs for it are written against this many, and the
/// encoder refuses those that it cannot express.
constexpr int kAie1Dimensions = 3;

Check checkLists(DmaBdOp bd) {
  ArrayRef<int64_t> sizes = bd.getStaticSizes().value_or(ArrayRef<int64_t>());
  ArrayRef<int64_t> strides = bd.getStaticStrides().value_or(ArrayRef<int64_t>());
  if (checkMixedList(bd, "sizes", sizes, bd.getSizes()) ||
      checkMixedList(bd, "strides", strides, bd.getStrides()))
    return failure();
  if (sizes.size() != strides.size())
    return bd.emitOpError() << "has " << sizes.size() << " sizes but " << strides.size()
                            << " strides";
  if ((bd.getOffset() && bd.getStaticOffsetAttr()) || (bd.getLen() && bd.getStaticLenAttr()))
    return bd.emitOpError() << "gives its offset or length both as a value and as a literal";
  return success();
}

/// A number from 2^31 to 2^32 - 1 is a legal i32, and reads back as a negative one.
Check checkFitsSigned(DmaBdOp bd, StringRef what, OpFoldResult value) {
  std::optional<int64_t> number = value ? constantOf(value) : std::nullopt;
  if (!number || (*number >= 0 && *number <= INT32_MAX))
    return success();
  InFlightDiagnostic error = bd.emitOpError() << "has " << what << " of ";
  if (llvm::isInt<32>(*number))
    error << static_cast<uint32_t>(*number) << " (or " << *number << ")";
  else
    error << *number;
  return error << ", but it must be from 0 to " << INT32_MAX
               << " elements; for more, use several descriptors, a view, or "
                  "aiex.npu.dma_memcpy_nd";
}

/// A descriptor of a static program, whose tile is of a known kind.
class StaticDescriptor {
public:
  StaticDescriptor(DmaBdOp bd, Value tile)
      : bd(bd), tile(tile), device(deviceOf(bd)), spec(device.spec(*kindOf(tile))),
        bits(elementBits(bd.getBufferType())) {}

  Check check() {
    std::optional constantSizes = bd.getConstantSizes();
    std::optional constantStrides = bd.getConstantStrides();
    if (!constantSizes || !constantStrides)
      return bd.emitOpError() << "needs constant sizes and strides in a static DMA program";
    if (bd.getOffsetParameterAttr() || bd.getOffsetStateTableIdxAttr() || bd.getLengthUnitAttr())
      return bd.emitOpError() << "takes a scratchpad parameter, which no launch could add to a "
                                 "static DMA program; move it to a task of the runtime sequence";
    if (bd.getBdIdVal())
      return bd.emitOpError() << "has a bd_id_val, but a static DMA program needs a bd_id";
    sizes = *constantSizes;
    strides = *constantStrides;
    return failure(checkBuffer() || checkStart() || checkLength() || checkDimensions() ||
                   checkPadding() ||
                   checkRange(bd, "bd_id", bd.getBdId().value_or(0), 0, spec.bds - 1) ||
                   checkRange(bd, "next_bd_id", bd.getNextBdId().value_or(0), 0, spec.bds - 1) ||
                   checkBusSettings(bd, spec.kind, bd.getBurstLength(), bd.getAxcache()) ||
                   checkPacket(bd, bd.getPacketAttr()) || checkIteration(bd, spec.kind) ||
                   checkOutOfOrderId());
  }

private:
  Check checkBuffer() {
    BaseMemRefType type = bd.getBufferType();
    if (type.hasRank() &&
        !isa_and_nonnull<BufferOp, ExternalBufferOp>(bd.getBuffer().getDefiningOp()))
      return bd.emitOpError()
             << "needs an aie.buffer or aie.external_buffer in a static DMA program";
    if (!type.hasStaticShape() && !bd.getMixedLen())
      return bd.emitOpError() << "needs a len, since " << type << " has no static size";
    return success();
  }

  Check checkStart() {
    int64_t base = 0;
    if (auto buffer = bd.getBuffer().getDefiningOp<BufferOp>())
      base = buffer.getAddress().value_or(0);
    else if (auto external = bd.getBuffer().getDefiningOp<ExternalBufferOp>())
      base = external.getAddress().value_or(0);
    int64_t offset = bd.getConstantOffset().value_or(0);
    if ((base % kWordBytes * 8 + offset * bits) % 32 != 0)
      return bd.emitOpError() << "starts " << offset << " elements of " << bits
                              << " bits into a buffer at address " << base
                              << ", but a DMA starts at a multiple of 4 bytes";
    return success();
  }

  Check checkLength() {
    std::optional<int64_t> length = bd.getConstantLen();
    if (!length)
      return success();
    // An AIE1 core tile stores the length less one, and the encoder checks that.
    int64_t limit = device.isAie1() ? UINT32_MAX : spec.bdLayout.max(BdField::Length);
    return failure(checkWholeWords(bd, "the length", *length, bits) ||
                   checkRange(bd, "the length in words on a " + nameOf(spec.kind),
                              saturatingMultiply(*length, bits) / 32, 0, limit));
  }

  Check checkDimensions() {
    if (sizes.empty())
      return success();
    if (checkRange(bd, "the number of dimensions on a " + nameOf(spec.kind), std::ssize(sizes), 1,
                   device.isAie1() ? kAie1Dimensions : spec.dimensions))
      return failure();
    BaseMemRefType type = bd.getBufferType();
    int64_t elements = bytesOf(type) ? type.getNumElements() : INT64_MAX;
    for (auto [size, stride] : llvm::zip(sizes, strides))
      if (checkRange(bd, "a size", size, 1, INT32_MAX) ||
          checkRange(bd, "a stride", stride, 1, elements))
        return failure();
    if (int64_t last = lastIndex(sizes, strides); last >= elements)
      return bd.emitOpError() << "reaches element " << last << " of a buffer of " << elements;
    if (bits != 32 && strides.back() != 1)
      return bd.emitOpError() << "has an innermost stride of " << strides.back() << ", but with "
                              << bits << "-bit elements it must be 1";
    return device.isAie1() ? Check(success()) : checkFields();
  }

  Check checkFields() {
    AccessPattern pattern{.elementBits = bits};
    for (auto [size, stride] : llvm::zip(sizes, strides))
      pattern.dimensions.push_back({size, stride});
    bool isLinear = isShim(spec.kind) && pattern.isContiguous();
    for (auto [index, dimension] : llvm::enumerate(llvm::reverse(pattern.dimensions))) {
      int d = static_cast<int>(index);
      int64_t wrap = d == 0 ? dimension.size * bits / 32 : dimension.size;
      // The outermost dimension that a tile has runs until the length is used up.
      bool hasWrap = !isLinear && d + 1 < spec.dimensions;
      if ((hasWrap &&
           checkRange(bd, "the size of dimension " + Twine(d) + (d == 0 ? " in words" : ""), wrap,
                      0, spec.bdLayout.max(ofDimension(BdField::D0Wrap, d)))) ||
          checkRange(bd, "the stride of dimension " + Twine(d) + " in words",
                     saturatingMultiply(dimension.stride, bits) / 32, 0,
                     spec.bdLayout.max(ofDimension(BdField::D0Step, d)) + 1))
        return failure();
    }
    return success();
  }

  Check checkPadding() {
    ArrayRef<BdPadLayoutAttr> padding = bd.getPadDimensions().value_or(ArrayRef<BdPadLayoutAttr>());
    if (padding.empty())
      return success();
    if (spec.kind != TileKind::Mem)
      return bd.emitOpError() << "pads on " << describeTile(tile) << ", but only a mem tile can";
    if (padding.size() != sizes.size())
      return bd.emitOpError() << "pads " << padding.size() << " dimensions, but has "
                              << sizes.size();
    std::optional<int64_t> length = bd.getConstantLen();
    if (!length)
      return bd.emitOpError() << "pads, which needs a constant len";
    int64_t padded = 1;
    for (auto [size, pad] : llvm::zip(sizes, padding))
      padded = saturatingMultiply(padded, size + pad.getConstPadBefore() + pad.getConstPadAfter());
    if (padded > *length)
      return bd.emitOpError() << "sends " << padded << " elements with its padding, but its len is "
                              << *length;
    return failure(checkWholeWords(bd, "the innermost padding before",
                                   padding.back().getConstPadBefore(), bits) ||
                   checkWholeWords(bd, "the innermost padding after",
                                   padding.back().getConstPadAfter(), bits));
  }

  Check checkOutOfOrderId() {
    if (!bd.getOutOfOrderIdAttr())
      return success();
    if (!bd.getPacketAttr() && bd->getBlock()->getOps<DmaBdPacketOp>().empty())
      return bd.emitOpError()
             << "has an out_of_order_id, which travels in a packet header, but no packet";
    return checkRange(bd, "out_of_order_id", *bd.getOutOfOrderId(), 0,
                      spec.bdLayout.max(BdField::OutOfOrderId));
  }

  DmaBdOp bd;
  Value tile;
  const Device &device;
  const TileSpec &spec;
  int64_t bits;
  SmallVector<int64_t> sizes;
  SmallVector<int64_t> strides;
};

} // namespace

LogicalResult DmaBdOp::verify() {
  if (elementBits(getBufferType()) <= 0)
    return emitOpError() << "cannot move elements of type " << getBufferType().getElementType();
  if (checkLists(*this) || checkFitsSigned(*this, "an offset", getMixedOffset()) ||
      checkFitsSigned(*this, "a len", getMixedLen()) || checkTransferParameters(*this))
    return failure();
  Operation *program = (*this)->getParentOp();
  if (isa<DmaOp>(program))
    program = program->getParentOp();
  // The program itself refuses a value that is not a tile.
  if (!isDmaProgram(program) || !kindOf(program->getOperand(0)))
    return success();
  return StaticDescriptor(*this, program->getOperand(0)).check();
}

} // namespace tessera::aie
