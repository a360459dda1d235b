// Restates each end's layout and padding for the descriptors that carry them. A fifo counts its own
// elements and objects, but at a link a descriptor counts those of the shared buffers.
#include "FifoPlan.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace tessera {
namespace {

/// One dimension, with the filler around it.
struct Axis {
  uint64_t size = 1;
  uint64_t stride = 1;
  uint64_t before = 0;
  uint64_t after = 0;
};

class LayoutPlanner {
public:
  LayoutPlanner(const FifoEnd &end, const Ring &ring, Segment segment)
      : end(end), ring(ring), segment(segment), ownBits(elementBits(end.type())),
        ringBits(elementBits(ring.owner->type())),
        mostAxes(deviceOf(end.op()).spec(end.kind).dimensions) {
    for (aie::BdDimLayoutAttr dimension : end.dimensions())
      axes.push_back({dimension.getSize(), dimension.getStride()});
    if (end.isPadded())
      for (auto [axis, pad] : llvm::zip(axes, end.op().getPadDimensionsAttr())) {
        axis.before = pad.getConstPadBefore();
        axis.after = pad.getConstPadAfter();
      }
  }

  FailureOr<BdLayoutPlan> run() {
    if (axes.empty() || namesStartOfOnlyWord())
      return BdLayoutPlan{.length = segment.length};
    if (failed(end.isPadded() ? checkPaddedSize() : coverSegment()) || failed(checkReach()) ||
        failed(countRingElements()))
      return failure();

    MLIRContext *context = end.op().getContext();
    BdLayoutPlan plan{.length = end.isPadded() ? static_cast<int64_t>(moved()) : segment.length};
    for (const Axis &axis : axes) {
      plan.dimensions.push_back(aie::BdDimLayoutAttr::get(context, axis.size, axis.stride));
      if (end.isPadded())
        plan.padding.push_back(aie::BdPadLayoutAttr::get(context, axis.before, axis.after));
    }
    return plan;
  }

private:
  InFlightDiagnostic error() const {
    InFlightDiagnostic diagnostic =
        end.op().emitOpError() << "@" << end.op().getSymName() << " has "
                               << (end.isProducer() ? "dimensionsToStream" : "dimensionsFromStream")
                               << " that ";
    if (end.link)
      diagnostic.attachNote(end.link->op.getLoc())
          << "this link keeps its data in " << segment.length << " elements of "
          << ring.owner->type();
    return diagnostic;
  }

  /// How many elements the axes put on the stream, or take from it.
  uint64_t moved() const {
    uint64_t count = 1;
    for (const Axis &axis : axes)
      count = llvm::SaturatingMultiply(count, axis.before + axis.size + axis.after);
    return count;
  }
  /// The segment's length in the end's own elements.
  uint64_t room() const {
    return llvm::SaturatingMultiply<uint64_t>(segment.length, ringBits) / ownBits;
  }
  /// A DMA moves whole words, so such a layout moves the rest of the word too.
  bool namesStartOfOnlyWord() const {
    return !end.isPadded() && moved() == 1 && room() > 1 &&
           std::cmp_equal(room() * ownBits, kWordBits);
  }
  bool movesSeveralSegments() const { return &end == ring.owner && ring.segments.size() > 1; }

  LogicalResult checkPaddedSize() const {
    uint64_t wanted = movesSeveralSegments() ? room() : end.type().getNumElements();
    if (moved() == wanted)
      return success();
    return error() << "send " << moved() << " elements with their padDimensions, but each "
                   << (movesSeveralSegments() ? "segment" : "object") << " has " << wanted
                   << "; the fifo's type is the padded size";
  }

  /// A descriptor runs until its length is used up, so the axes have to span all of it.
  LogicalResult coverSegment() {
    uint64_t count = moved();
    if (count == room())
      return success();
    Axis &outer = axes.front();
    bool isFull = std::ssize(axes) >= mostAxes;
    if (count > 0 && count < room() && room() % count == 0 &&
        std::cmp_equal(count, end.type().getNumElements())) {
      if (isFull && outer.size * outer.stride == count)
        outer.size *= room() / count;
      else
        axes.insert(axes.begin(), {room() / count, count});
      return fitAxes("for the objects that share a buffer of the link");
    }
    // The last dimension that a tile has never wraps, whatever its size says.
    if (isFull && count > 0 && count < room() && room() % (count / outer.size) == 0 && !end.link) {
      outer.size = room() / (count / outer.size);
      return success();
    }
    return error() << "move " << count << " elements, but each "
                   << (ring.segments.size() > 1 ? "segment" : "buffer") << " holds " << room()
                   << "; give sizes whose product is that"
                   << (end.link && &end != ring.owner ? ", or the size of an object that divides it"
                                                      : "");
  }

  LogicalResult checkReach() const {
    uint64_t last = 0;
    for (const Axis &axis : axes)
      last = llvm::SaturatingMultiplyAdd(axis.size - 1, axis.stride, last);
    if (last < room())
      return success();
    return error() << "reach element " << last << ", but each "
                   << (ring.segments.size() > 1 ? "segment" : "buffer") << " holds " << room()
                   << "; use smaller sizes or strides";
  }

  LogicalResult countRingElements() {
    if (ownBits == ringBits)
      return success();
    bool splitsElements = axes.back().stride != 1;
    if (splitsElements)
      axes.push_back({});
    SmallVector<uint64_t *> counts{&axes.back().size, &axes.back().before, &axes.back().after};
    for (Axis &axis : llvm::drop_end(axes))
      counts.push_back(&axis.stride);
    for (uint64_t *count : counts) {
      if (*count * ownBits % ringBits != 0)
        return error() << "address parts of the " << ringBits << "-bit elements of the link's "
                       << "buffers; give the linked fifos one element type";
      *count = *count * ownBits / ringBits;
    }
    return splitsElements ? fitAxes("for the narrower elements of the link") : success();
  }

  /// Makes up for an added axis by merging two that run on from each other.
  LogicalResult fitAxes(StringRef purpose) {
    for (size_t index = axes.size() - 1; index > 0 && std::ssize(axes) > mostAxes; --index) {
      Axis &outer = axes[index - 1];
      Axis &inner = axes[index];
      if (end.isPadded() || (outer.size != 1 && outer.stride != inner.size * inner.stride))
        continue;
      inner.size *= outer.size;
      axes.erase(&outer);
    }
    if (std::ssize(axes) <= mostAxes)
      return success();
    return error() << "need one more dimension " << purpose << ", but " << describeTile(end.tile)
                   << " has " << mostAxes << "; give the linked fifos one type";
  }

  const FifoEnd &end;
  const Ring &ring;
  Segment segment;
  uint64_t ownBits;
  uint64_t ringBits;
  int mostAxes;
  SmallVector<Axis, 4> axes; ///< Outermost first.
};

} // namespace

LogicalResult planLayouts(FifoPlan &plan) {
  for (auto &[fifo, header] : plan.streamed)
    for (const FifoEnd *end : fifo->ends()) {
      const Ring *ring = plan.ringOf.lookup(end);
      if (!ring || isShim(end->kind))
        continue;
      for (int segment : end->segments()) {
        FailureOr<BdLayoutPlan> layout = LayoutPlanner(*end, *ring, ring->segments[segment]).run();
        if (failed(layout))
          return failure();
        plan.layoutOf[{end, segment}] = std::move(*layout);
      }
    }
  return success();
}

} // namespace tessera
