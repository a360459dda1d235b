#include "RunNames.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Origin.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Dialect/UserNames.h"
#include "tessera/Program/Container.h"

#include "mlir/Interfaces/CallInterfaces.h"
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

std::optional<sim::LockRef> lockBehind(Value value) {
  auto lock = value.getDefiningOp<aie::LockOp>();
  const std::optional<TileCoord> tile = lock ? coordOf(lock.getTile()) : std::nullopt;
  if (!tile || !lock.getLockID())
    return std::nullopt;
  return sim::LockRef{*tile, *lock.getLockID()};
}

/// Nothing if the core's program lies elsewhere, or chooses its locks as it runs.
std::optional<sim::CoreBody> bodyOf(aie::CoreOp core) {
  sim::CoreBody body;
  bool isKnown = !core.getElfFile();
  const auto add = [](std::vector<sim::LockRef> &locks, sim::LockRef lock) {
    if (!llvm::is_contained(locks, lock))
      locks.push_back(lock);
  };
  core.walk([&](Operation *op) {
    if (auto use = dyn_cast<aie::UseLockOp>(op)) {
      const std::optional<sim::LockRef> lock = lockBehind(use.getLock());
      if (lock)
        add(use.isRelease() ? body.released : body.acquired, *lock);
      isKnown &= lock.has_value();
      return;
    }
    // A lock that goes to a function may be released there.
    for (const Value operand : op->getOperands())
      if (const std::optional<sim::LockRef> lock = lockBehind(operand))
        add(body.released, *lock);
    body.readsStream |= isa<aie::GetStreamOp>(op);
    body.writesStream |= isa<aie::PutStreamOp>(op);
    body.readsCascade |= isa<aie::GetCascadeOp>(op);
    body.writesCascade |= isa<aie::PutCascadeOp>(op);
    body.callsFunctions |= isa<CallOpInterface>(op);
  });
  return isKnown ? std::optional(std::move(body)) : std::nullopt;
}

class NameCollector {
public:
  void visit(Operation *op) {
    llvm::TypeSwitch<Operation *>(op)
        .Case([&](aie::CoreOp core) {
          add(Kind::Core, core.getTile(), 0, variableOf(op->getLoc()), op);
          const std::optional<TileCoord> tile = coordOf(core.getTile());
          if (std::optional<sim::CoreBody> body = bodyOf(core); body && tile)
            names.bodies[*tile] = std::move(*body);
        })
        .Case([&](aie::LockOp lock) {
          if (lock.getLockID())
            add(Kind::Lock, lock.getTile(), *lock.getLockID(),
                lock.getSymName().value_or(variableOf(op->getLoc())), op);
        })
        .Case([&](aie::BufferOp buffer) {
          if (buffer.getAddress())
            add(Kind::Buffer, buffer.getTile(), *buffer.getAddress(),
                buffer.getSymName().value_or(variableOf(op->getLoc())), op,
                bytesOf(buffer.getType()).value_or(0));
        })
        .Case([&](aie::ShimDmaAllocationOp allocation) {
          add(kindOf(allocation.getDmaChannel()), allocation.getTile(),
              allocation.getDmaChannel().index,
              fifoOf(op).empty() ? allocation.getSymName() : fifoOf(op), op);
        })
        .Case([&](aie::PacketFlowOp flow) {
          for (auto source : flow.getPorts().getOps<aie::PacketSourceOp>())
            for (int id : flow.getIds())
              add(Kind::PacketFlow, source.getTile(), id, fifoOf(op), op);
        });
    if (isDmaProgram(op))
      for (const ChannelView &channel : channelsOf(op))
        addChannel(op->getOperand(0), channel);
  }

  sim::DesignNames names;

private:
  void add(Kind kind, Value tile, int index, StringRef name, Operation *op, int bytes = 0) {
    const std::optional<TileCoord> coord = coordOf(tile);
    if (!coord)
      return;
    sim::NamedPart part{kind, *coord, index, name.str(), placeOf(op->getLoc()), bytes};
    if (const FifoOriginAttr origin = fifoOriginOf(op);
        origin && origin.getPart() != FifoPart::ObjectState) {
      part.fifo = origin.getFifo();
      part.countsFree = origin.getPart() == FifoPart::FreeCount;
    }
    names.parts.push_back(std::move(part));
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

sim::DesignNames namesOf(aie::DeviceOp device, const CoreImages &programs) {
  sim::DesignNames names = namesOf(device);
  for (auto core : device.getOps<aie::CoreOp>())
    nameFunctions(programs.symbolsOf(core), *coordOf(core.getTile()), names);
  return names;
}

} // namespace tessera
