// Refuses the settings of a fifo that nothing could carry out where the fifo lies.
#include "FifoPlan.h"

using namespace mlir;

namespace tessera {
namespace {

InFlightDiagnostic errorAt(Fifo &fifo) {
  return fifo.op.emitOpError() << "@" << fifo.op.getSymName() << " ";
}

LogicalResult checkPadding(Fifo &fifo) {
  const FifoEnd &end = fifo.producer;
  ArrayRef<aie::BdPadLayoutAttr> padding =
      fifo.op.getPadDimensions().value_or(ArrayRef<aie::BdPadLayoutAttr>());
  if (padding.empty() && fifo.op.getPadValue() != 0)
    return errorAt(fifo) << "has a padValue, but its padDimensions are empty";
  if (padding.empty())
    return success();
  if (end.kind != TileKind::Mem)
    return errorAt(fifo) << "has padDimensions, but starts on " << describeTile(end.tile)
                         << " and only a mem tile pads; link it through one, and pad there";
  if (padding.size() != end.dimensions().size())
    return errorAt(fifo) << "has " << padding.size() << " padDimensions for "
                         << end.dimensions().size() << " dimensionsToStream; give a size and a "
                         << "stride for each dimension that it pads";
  if (!end.link || end.link->owner != &end)
    return success();
  // Its buffers have the padded size, so a smaller input would have to fill the padding too.
  for (auto [input, segment] : llvm::zip(end.link->inputs, end.link->segments))
    if (input->type().getNumElements() * elementBits(input->type()) <
        segment.length * elementBits(end.type()))
      return errorAt(fifo) << "has padDimensions, but also gives its link buffers of the padded "
                           << "size, which the objects of @" << input->op().getSymName()
                           << " do not fill; pad in a link of its own";
  return success();
}

LogicalResult checkPlio(Fifo &fifo) {
  if (!fifo.op.getPlio())
    return success();
  bool hasShim = false;
  for (const FifoEnd *end : fifo.ends()) {
    hasShim |= isShim(end->kind);
    if (!end->externalBuffers.empty())
      return errorAt(fifo) << "has plio = true, so no DMA serves its external buffers; remove "
                              "one or the other";
  }
  // A front end may set it on both sides of a link.
  auto leadsToPlio = [](const FifoEnd *end) {
    return end->link && llvm::any_of(end->isProducer() ? end->link->inputs : end->link->outputs,
                                     [](const FifoEnd *other) { return other->op().getPlio(); });
  };
  if (hasShim || llvm::any_of(fifo.ends(), leadsToPlio))
    return success();
  return errorAt(fifo) << "has plio = true, but no end on a shim tile; remove it";
}

/// The first setting that the descriptors of this end carry out, or an empty string.
StringRef descriptorSetting(const FifoEnd &end) {
  if (!end.dimensions().empty())
    return end.isProducer() ? "dimensionsToStream" : "dimensionsFromStream";
  if (end.repeats() > 1)
    return "a repeat_count";
  return end.countsPasses() && !end.isStream() ? "an iter_count" : "";
}

LogicalResult checkDescriptorsExist(Fifo &fifo, const FifoPlan &plan) {
  for (const FifoEnd *end : fifo.ends())
    if (StringRef setting = descriptorSetting(*end);
        !setting.empty() && plan.ringOf.lookup(end)->depth == 0)
      return errorAt(fifo) << "has " << setting << ", but a depth of 0 on "
                           << describeTile(end->tile) << " and so no descriptors there; raise the "
                           << "depth, or move the setting to that tile's own DMA program";
  return success();
}

} // namespace

LogicalResult checkSettings(const FifoPlan &plan) {
  for (Fifo &fifo : plan.graph->fifos)
    if (failed(checkPadding(fifo)) || failed(checkPlio(fifo)) ||
        failed(checkDescriptorsExist(fifo, plan)))
      return failure();
  return success();
}

} // namespace tessera
