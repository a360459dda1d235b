#include "RunNames.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {
using Kind = sim::NamedPart::Kind;

StringRef fifoOf(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(kFifoTag);
  return name ? name.getValue() : "";
}

Kind kindOf(DmaChannel channel) {
  return channel.direction == DmaDirection::S2MM ? Kind::S2MM : Kind::MM2S;
}

class NameCollector {
public:
  void visit(Operation *op) {
    llvm::TypeSwitch<Operation *>(op)
        .Case([&](aie::CoreOp core) { add(Kind::Core, core.getTile(), 0, "", op); })
        .Case([&](aie::LockOp lock) {
          if (lock.getLockID())
            add(Kind::Lock, lock.getTile(), *lock.getLockID(), lock.getSymName().value_or(""), op);
        })
        .Case([&](aie::BufferOp buffer) {
          if (buffer.getAddress())
            add(Kind::Buffer, buffer.getTile(), *buffer.getAddress(),
                buffer.getSymName().value_or(""), op, bytesOf(buffer.getType()).value_or(0));
        })
        .Case([&](aie::ShimDmaAllocationOp allocation) {
          add(kindOf(allocation.getDmaChannel()), allocation.getTile(),
              allocation.getDmaChannel().index,
              fifoOf(op).empty() ? allocation.getSymName() : fifoOf(op), op);
        })
        .Case([&](aie::PacketFlowOp flow) {
          for (auto source : flow.getPorts().getOps<aie::PacketSourceOp>())
            add(Kind::PacketFlow, source.getTile(), flow.getID(), fifoOf(op), op);
        });
    if (isDmaProgram(op))
      for (const ChannelView &channel : channelsOf(op))
        addChannel(op->getOperand(0), channel);
  }

  sim::DesignNames names;

private:
  void add(Kind kind, Value tile, int index, StringRef name, Operation *op, int bytes = 0) {
    if (const std::optional<TileCoord> coord = coordOf(tile))
      names.parts.push_back({kind, *coord, index, name.str(), placeOf(op->getLoc()), bytes});
  }

  void addChannel(Value tile, const ChannelView &view) {
    add(kindOf(view.channel), tile, view.channel.index, fifoOf(view.op), view.op);
    for (BdView descriptor : view.bds)
      if (descriptor.bd && descriptor.bd.getBdId())
        add(Kind::Descriptor, tile, *descriptor.bd.getBdId(), fifoOf(view.op), descriptor.bd);
  }
};

} // namespace

sim::DesignNames namesOf(aie::DeviceOp device) {
  NameCollector collector;
  for (Operation &op : device.getOps())
    collector.visit(&op);
  return std::move(collector.names);
}

} // namespace tessera
