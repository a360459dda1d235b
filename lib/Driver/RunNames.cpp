#include "RunNames.h"

#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {
using Kind = sim::NamedPart::Kind;
using trace::SwitchPort;

StringRef fifoOf(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>("tessera.fifo");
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

/// The masters that each slave feeds in circuit mode.
std::multimap<SwitchPort, SwitchPort> circuitsOf(aie::DeviceOp device) {
  std::multimap<SwitchPort, SwitchPort> circuits;
  for (auto box : device.getOps<aie::SwitchboxOp>())
    if (const std::optional<TileCoord> tile = coordOf(box.getTile()))
      for (auto connect : box.getConnections().getOps<aie::ConnectOp>())
        circuits.emplace(SwitchPort{*tile, PortSide::Slave, connect.getSourcePort()},
                         SwitchPort{*tile, PortSide::Master, connect.getDestPort()});
  return circuits;
}

/// Names the ports of each channel, and those that its circuit passes through.
void nameFifos(aie::DeviceOp device, trace::Setup &setup) {
  const Device &target = device.getTarget();
  std::multimap<SwitchPort, SwitchPort> circuits = circuitsOf(device);
  for (const sim::NamedPart &part : namesOf(device).parts) {
    if ((part.kind != Kind::S2MM && part.kind != Kind::MM2S) || part.name.empty())
      continue;
    SwitchPort end{part.tile,
                   part.kind == Kind::S2MM ? PortSide::Master : PortSide::Slave,
                   {Bundle::DMA, part.index}};
    setup.nameFifo(end, part.name);
    if (isShim(target.kindOf(part.tile)))
      if (const ShimMuxPath *path = target.shimMuxPath(end.side, end.port))
        end.port = {Bundle::South, path->southChannel};

    SmallVector<SwitchPort> pending{end};
    while (!pending.empty()) {
      const SwitchPort at = pending.pop_back_val();
      setup.nameFifo(at, part.name);
      if (at.side == PortSide::Master && isCompass(at.port.bundle))
        pending.push_back({neighbour(at.tile, at.port.bundle),
                           PortSide::Slave,
                           {opposite(at.port.bundle), at.port.channel}});
      // Taking each connection out as it is followed ends a ring.
      while (const auto connection = circuits.extract(at))
        pending.push_back(connection.mapped());
    }
  }
}

template <typename WriteOp>
void addWrite(WriteOp op, std::optional<int64_t> mask, trace::Setup &setup) {
  const Device &device = deviceOf(op);
  const std::optional<int64_t> offset = constantOf(op.getAddress());
  const std::optional<int64_t> value = constantOf(op.getValue());
  if (!offset || !value || !mask || op.getBuffer())
    return;
  uint32_t address = *offset;
  if (op.getColumn() && op.getRow())
    address = device.address({*op.getColumn(), *op.getRow()}, device.splitAddress(address).offset);
  setup.write(address, *value, *mask);
}

} // namespace

sim::SourcePlace placeOf(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  if (!place)
    return {};
  return {place.getFilename().str(), static_cast<int>(place.getLine()),
          static_cast<int>(place.getColumn())};
}

sim::DesignNames namesOf(aie::DeviceOp device) {
  NameCollector collector;
  for (Operation &op : device.getOps())
    collector.visit(&op);
  return std::move(collector.names);
}

trace::Setup traceSetupOf(aie::RuntimeSequenceOp sequence) {
  trace::Setup setup(deviceOf(sequence));
  sequence.walk([&](Operation *op) {
    if (auto write = dyn_cast<aiex::Write32Op>(op))
      addWrite(write, -1, setup);
    else if (auto masked = dyn_cast<aiex::MaskWrite32Op>(op))
      addWrite(masked, constantOf(masked.getMask()), setup);
  });
  nameFifos(sequence->getParentOfType<aie::DeviceOp>(), setup);
  return setup;
}

} // namespace tessera
