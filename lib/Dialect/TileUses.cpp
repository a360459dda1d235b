#include "tessera/Dialect/TileUses.h"

#include "tessera/Dialect/Queries.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {

FailureOr<TileCoord> placedCoordOf(Operation *user, Value tile) {
  if (std::optional<TileCoord> coord = coordOf(tile))
    return *coord;
  return user->emitOpError("is on a tile that is not placed; run --aie-place-tiles first");
}

static void addRouteEnds(aie::DeviceOp device, std::vector<PortUse> &uses) {
  DenseMap<StringAttr, PortSide> sides;
  for (auto route : device.getOps<aie::RouteOp>()) {
    sides[route.getSourceAttr().getAttr()] = PortSide::Slave;
    for (auto dest : route.getDests().getAsRange<FlatSymbolRefAttr>())
      sides[dest.getAttr()] = PortSide::Master;
  }
  for (auto end : device.getOps<aie::RouteEndpointOp>())
    if (auto side = sides.find(end.getSymNameAttr()); side != sides.end())
      uses.push_back({end, end.getTile(), side->second, end.getBundle(), end.getChannelIndex()});
}

std::vector<PortUse> portUsesOf(aie::DeviceOp device) {
  std::vector<PortUse> uses;
  device.walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto add = [&](Value tile, PortSide side, Port port) {
      uses.push_back({op, tile, side, port.bundle, port.channel});
    };
    auto addChannel = [&](Value tile, DmaChannel channel) {
      add(tile, sideOf(channel.direction), {Bundle::DMA, channel.index});
    };
    auto addSetting = [&](PortSide side, Port port) {
      if (isa<aie::SwitchboxOp, aie::ShimMuxOp>(op->getParentOp()))
        add(op->getParentOp()->getOperand(0), side, port);
    };
    TypeSwitch<Operation *>(op)
        .Case([&](aie::FlowOp flow) {
          add(flow.getSource(), PortSide::Slave, flow.getSourcePort());
          add(flow.getDest(), PortSide::Master, flow.getDestPort());
        })
        .Case([&](aie::PacketSourceOp end) { add(end.getTile(), PortSide::Slave, end.getPort()); })
        .Case([&](aie::PacketDestOp end) { add(end.getTile(), PortSide::Master, end.getPort()); })
        .Case([&](aie::ConnectOp connect) {
          addSetting(PortSide::Slave, connect.getSourcePort());
          addSetting(PortSide::Master, connect.getDestPort());
        })
        .Case([&](aie::PacketRulesOp rules) { addSetting(PortSide::Slave, rules.getSourcePort()); })
        .Case([&](aie::MasterSetOp set) { addSetting(PortSide::Master, set.getDestPort()); })
        .Case<aie::DmaStartOp, aie::DmaOp>([&](auto start) {
          if (isDmaProgram(op->getParentOp()) && !op->hasAttr("endpoint"))
            addChannel(op->getParentOp()->getOperand(0), start.getDmaChannel());
        })
        .Case([&](aie::ShimDmaAllocationOp allocation) {
          DmaChannel channel = allocation.getDmaChannel();
          add(allocation.getTile(), sideOf(channel.direction),
              {allocation.getPlio() ? Bundle::PLIO : Bundle::DMA, channel.index});
        });
    return isa<aie::CoreOp, aie::RuntimeSequenceOp>(op) ? WalkResult::skip()
                                                        : WalkResult::advance();
  });
  addRouteEnds(device, uses);
  return uses;
}

} // namespace tessera
