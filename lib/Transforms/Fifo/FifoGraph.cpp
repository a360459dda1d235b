#include "tessera/Transforms/Fifo/FifoRules.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {

/// A design may declare one coordinate twice.
static bool isSameTile(Value a, Value b) {
  return a == b || (coordOf(a) && coordOf(a) == coordOf(b));
}

static FifoEnd *consumerAt(Fifo &fifo, Value tile) {
  for (FifoEnd &end : fifo.consumers)
    if (isSameTile(end.tile, tile))
      return &end;
  return nullptr;
}

static FifoEnd *chooseOwner(const FifoLink &link) {
  FifoEnd *input = link.inputs.front();
  FifoEnd *output = link.outputs.front();
  if (link.inputs.size() > 1 || link.outputs.size() > 1)
    return link.inputs.size() > 1 ? output : input;
  if (output->op().getInitValues())
    return output;
  bool outputIsLarger = output->type().getNumElements() > input->type().getNumElements();
  // A layout or a repeat needs whole objects, however many elements of another type the other
  // side has.
  if (std::optional<int64_t> in = bytesOf(input->type()), out = bytesOf(output->type());
      (in != out && !(in > out ? input : output)->dimensions().empty()) ||
      (out > in && output->repeats() > 1))
    outputIsLarger = out > in;
  return outputIsLarger && !output->isPadded() ? output : input;
}

static LogicalResult divideIntoSegments(FifoLink &link) {
  int64_t elements = link.owner->type().getNumElements();
  if (!link.op.isJoin() && !link.op.isDistribute()) {
    for (ArrayAttr offsets : {link.op.getSrcOffsets(), link.op.getDstOffsets()})
      for (auto offset : offsets.getAsRange<IntegerAttr>())
        if (offset.getInt() != 0)
          return link.op.emitOpError()
                 << "has the offset " << offset.getInt() << ", but with one input and one output "
                 << "it forwards whole objects; remove the offset";
    link.segments.push_back({0, elements});
    return success();
  }
  SmallVector<int64_t> bounds;
  for (Attribute offset : link.op.isJoin() ? link.op.getSrcOffsets() : link.op.getDstOffsets())
    bounds.push_back(cast<IntegerAttr>(offset).getInt());
  if (bounds.front() > 0)
    return link.op.emitOpError() << "has the first offset " << bounds.front()
                                 << ", but no fifo would move the elements of @"
                                 << link.owner->op().getSymName() << " before it; start at 0";
  bounds.push_back(elements);
  for (auto [start, end] : llvm::zip(bounds, llvm::drop_begin(bounds))) {
    if (start < 0 || start >= end)
      return link.op.emitOpError() << "has the offset " << start << " followed by " << end
                                   << "; offsets must rise from 0 and stay below the " << elements
                                   << " elements of @" << link.owner->op().getSymName();
    link.segments.push_back({start, end - start});
  }
  return success();
}

Fifo *FifoGraph::require(Operation *user, StringAttr name) const {
  Fifo *fifo = find(name);
  if (!fifo)
    user->emitOpError() << "names @" << name.getValue() << ", which is no fifo of this device";
  return fifo;
}

LogicalResult FifoGraph::add(aie::ObjectFifoOp op) {
  Fifo &fifo = fifos.emplace_back(Fifo{op});
  byName[op.getSymNameAttr()] = &fifo;
  fifo.producer = {&fifo, op.getProducerTile()};
  for (auto [index, tile] : llvm::enumerate(op.getConsumerTiles()))
    fifo.consumers.push_back({&fifo, tile, {}, static_cast<int>(index)});
  for (FifoEnd *end : fifo.ends()) {
    std::optional<TileKind> kind = kindOf(end->tile);
    if (!kind)
      return op.emitOpError("has an end that is not an aie.tile or an aie.logical_tile");
    end->kind = *kind;
  }
  return success();
}

LogicalResult FifoGraph::add(aie::ObjectFifoLinkOp op) {
  FifoLink &link = links.emplace_back(FifoLink{op});
  for (auto name : op.getFifoOuts().getAsRange<FlatSymbolRefAttr>()) {
    Fifo *fifo = require(op, name.getAttr());
    if (!fifo)
      return failure();
    link.outputs.push_back(&fifo->producer);
  }
  if (link.outputs.empty() || op.getFifoIns().empty())
    return op.emitOpError("needs at least one input and one output");
  Value tile = link.outputs.front()->tile;
  for (auto name : op.getFifoIns().getAsRange<FlatSymbolRefAttr>()) {
    Fifo *fifo = require(op, name.getAttr());
    if (!fifo)
      return failure();
    link.inputs.push_back(consumerAt(*fifo, tile));
    if (!link.inputs.back())
      return op.emitOpError() << "starts its outputs on " << describeTile(tile) << ", where "
                              << name << " has no consumer";
  }
  for (FifoEnd *end : llvm::concat<FifoEnd *>(link.inputs, link.outputs)) {
    if (end->isStream() || isShim(end->kind) || !isSameTile(end->tile, tile))
      return op.emitOpError() << "needs @" << end->op().getSymName() << " to have buffers on "
                              << describeTile(tile) << "; link fifos on a mem tile or a core tile";
    if (end->link) {
      auto error = op.emitOpError() << "links @" << end->op().getSymName() << " a second time on "
                                    << describeTile(tile) << "; each end can be in one link";
      error.attachNote(end->link->op.getLoc()) << "first linked here";
      return error;
    }
    end->link = &link;
  }
  link.owner = chooseOwner(link);
  return divideIntoSegments(link);
}

LogicalResult FifoGraph::add(aie::ObjectFifoAllocateOp op) {
  Fifo *fifo = require(op, op.getObjFifoNameAttr().getAttr());
  if (!fifo)
    return failure();
  if (fifo->delegateTile)
    return op.emitOpError() << "is the second to give @" << op.getObjFifoName()
                            << " a tile; keep one of them";
  fifo->delegateTile = op.getDelegateTile();
  return success();
}

LogicalResult FifoGraph::add(aie::ObjectFifoRegisterExternalBuffersOp op) {
  StringAttr name = op.getObjFifoNameAttr().getAttr();
  if (!require(op, name))
    return failure();
  FifoEnd *end = endAt(name, FifoPort::Produce, op.getTile());
  if (!end)
    end = endAt(name, FifoPort::Consume, op.getTile());
  if (!end)
    return op.emitOpError() << "names " << describeTile(op.getTile()) << ", where @"
                            << name.getValue() << " has no end";
  llvm::append_range(end->externalBuffers, op.getExternalBuffers());
  return success();
}

FifoEnd *FifoGraph::endAt(StringAttr name, FifoPort port, Value tile) const {
  Fifo *fifo = find(name);
  if (!fifo)
    return nullptr;
  if (port == FifoPort::Consume)
    return consumerAt(*fifo, tile);
  return isSameTile(fifo->producer.tile, tile) ? &fifo->producer : nullptr;
}

std::unique_ptr<FifoGraph> FifoGraph::of(aie::DeviceOp device) {
  auto graph = std::make_unique<FifoGraph>();
  for (auto op : device.getOps<aie::ObjectFifoOp>())
    if (failed(graph->add(op)))
      return nullptr;
  for (Operation &op : *device.getBody())
    if (failed(TypeSwitch<Operation *, LogicalResult>(&op)
                   .Case<aie::ObjectFifoLinkOp, aie::ObjectFifoAllocateOp,
                         aie::ObjectFifoRegisterExternalBuffersOp>(
                       [&](auto detail) { return graph->add(detail); })
                   .Default(success())))
      return nullptr;
  for (auto core : device.getOps<aie::CoreOp>())
    core.walk([&](aie::ObjectFifoAcquireOp acquire) {
      if (FifoEnd *end = graph->endAt(acquire.getObjFifoNameAttr().getAttr(), acquire.getPort(),
                                      core.getTile()))
        end->largestAcquire = std::max(end->largestAcquire, acquire.getSize());
    });
  return graph;
}

} // namespace tessera
