// The rules of RoutingOps.td.
#include "Checks.h"
#include "tessera/Dialect/RoutingOps.h"

#include <map>
#include <set>

using namespace mlir;

namespace tessera::aie {
namespace {

/// Checks the contents of one switchbox against each other and, if it is placed, the hardware.
class SwitchChecker {
public:
  explicit SwitchChecker(SwitchboxOp box)
      : box(box), device(deviceOf(box)), tile(coordOf(box.getTile())) {}

  Check run() {
    for (auto master : box.getOps<MasterSetOp>())
      if (checkMasterSet(master))
        return failure();
    for (auto connect : box.getOps<ConnectOp>()) {
      inputs.try_emplace(connect.getSourcePort(), connect);
      if (checkPort(connect, PortSide::Slave, connect.getSourcePort()) ||
          claimOutput(connect, connect.getDestPort()) ||
          checkPath(connect, connect.getSourcePort(), connect.getDestPort()))
        return failure();
    }
    for (auto rules : box.getOps<PacketRulesOp>())
      if (checkRules(rules))
        return failure();
    return success();
  }

private:
  Check checkPort(Operation *op, PortSide side, Port port) {
    int count = tile ? device.portCount(*tile, side, port.bundle) : INT_MAX;
    if (port.channel < count)
      return success();
    return op->emitOpError() << "uses port " << port << ", but " << describeTile(box.getTile())
                             << " has " << count << " " << nameOf(port.bundle)
                             << (side == PortSide::Slave ? " inputs" : " outputs");
  }

  Check checkPath(Operation *op, Port input, Port output) {
    if (!tile || device.spec(*tile).streamSwitch.connects(input, output))
      return success();
    return op->emitOpError() << "leads from " << input << " to " << output
                             << ", which the switch of " << describeTile(box.getTile())
                             << " cannot join";
  }

  static Check claim(std::map<Port, Operation *> &ports, Operation *op, StringRef side, Port port) {
    auto [first, isNew] = ports.try_emplace(port, op);
    if (isNew)
      return success();
    InFlightDiagnostic error = op->emitOpError()
                               << "uses " << side << " " << port << ", which is taken";
    error.attachNote(first->second->getLoc()) << "taken here";
    return error;
  }

  Check claimOutput(Operation *op, Port port) {
    return failure(checkPort(op, PortSide::Master, port) || claim(outputs, op, "output", port));
  }

  Check checkMasterSet(MasterSetOp master) {
    std::optional<int> arbiter;
    for (Value select : master.getAmsels()) {
      auto amsel = select.getDefiningOp<AmselOp>();
      if (!amsel)
        return master.emitOpError() << "takes only results of aie.amsel";
      if (arbiter.value_or(amsel.getArbiterID()) != amsel.getArbiterID())
        return master.emitOpError() << "mixes arbiters " << *arbiter << " and "
                                    << amsel.getArbiterID() << ", but an output has one";
      arbiter = amsel.getArbiterID();
      outputsOfSelect[select].push_back(master.getDestPort());
    }
    return claimOutput(master, master.getDestPort());
  }

  Check checkRules(PacketRulesOp rules) {
    Port input = rules.getSourcePort();
    if (checkPort(rules, PortSide::Slave, input) || claim(inputs, rules, "input", input))
      return failure();
    for (auto rule : rules.getOps<PacketRuleOp>())
      for (Port output : outputsOfSelect.lookup(rule.getAmsel()))
        if (checkPath(rule, input, output))
          return failure();
    return success();
  }

  SwitchboxOp box;
  const Device &device;
  std::optional<TileCoord> tile;
  std::map<Port, Operation *> inputs;
  std::map<Port, Operation *> outputs;
  llvm::DenseMap<Value, SmallVector<Port>> outputsOfSelect;
};

/// The router sees only the flows at the top of a device.
Check checkIsRouted(Operation *flow) {
  if (isa_and_nonnull<DeviceOp>(flow->getParentOp()) || !flow->getParentOfType<DeviceOp>())
    return success();
  return flow->emitOpError() << "is inside " << flow->getParentOp()->getName()
                             << ", where nothing routes it; move it to the device's body";
}

} // namespace

LogicalResult FlowOp::verify() {
  return failure(checkIsRouted(*this) || checkTile(*this, getSource()) ||
                 checkTile(*this, getDest()));
}

LogicalResult PacketFlowOp::verifyRegions() {
  if (checkIsRouted(*this) || checkHoldsOnly<PacketSourceOp, PacketDestOp>(*this))
    return failure();
  if (getOps<PacketSourceOp>().empty() || getOps<PacketDestOp>().empty())
    return emitOpError() << "needs at least one aie.packet_source and one aie.packet_dest";
  if (getIds().empty())
    return emitOpError() << "has the id " << getID() << ", which has a bit outside its mask of "
                         << *getMask() << " and so matches no packet; write "
                         << (getID() & *getMask()) << ", or widen the mask";
  for (Operation &end : getBody()->without_terminator())
    if (checkTile(&end, end.getOperand(0)))
      return failure();
  return success();
}

LogicalResult RouteEndpointOp::verify() {
  if (checkTile(*this, getTile()))
    return failure();
  if (getBundle() != Bundle::DMA)
    return success();
  return checkRange(*this, "the channel", getChannelIndex().value_or(0), 0,
                    deviceOf(*this).spec(*kindOf(getTile())).channels - 1);
}

LogicalResult CascadeFlowOp::verify() {
  if (checkTile(*this, getSourceTile(), TileKind::Core) ||
      checkTile(*this, getDestTile(), TileKind::Core))
    return failure();
  std::optional<TileCoord> source = coordOf(getSourceTile());
  std::optional<TileCoord> dest = coordOf(getDestTile());
  if (source && dest && std::abs(source->col - dest->col) + std::abs(source->row - dest->row) != 1)
    return emitOpError() << "joins tiles " << *source << " and " << *dest
                         << ", which are not adjacent";
  return success();
}

LogicalResult ConfigureCascadeOp::verify() {
  if (checkNotAie1(*this) || checkPlacedTile(*this, getTile(), TileKind::Core))
    return failure();
  if (getInputDir() != Bundle::North && getInputDir() != Bundle::West)
    return emitOpError() << "reads from " << nameOf(getInputDir())
                         << ", but a cascade comes from North or West";
  if (getOutputDir() != Bundle::South && getOutputDir() != Bundle::East)
    return emitOpError() << "writes to " << nameOf(getOutputDir())
                         << ", but a cascade goes South or East";
  return success();
}

LogicalResult SwitchboxOp::verifyRegions() {
  return failure(checkTile(*this, getTile()) ||
                 checkHoldsOnly<ConnectOp, AmselOp, MasterSetOp, PacketRulesOp>(*this) ||
                 SwitchChecker(*this).run());
}

LogicalResult ShimMuxOp::verifyRegions() {
  if (checkTile(*this, getTile(), {TileKind::ShimNoc, TileKind::ShimPl}) ||
      checkHoldsOnly<ConnectOp>(*this))
    return failure();
  std::set<Port> outputs;
  for (auto connect : getOps<ConnectOp>())
    if (!outputs.insert(connect.getDestPort()).second)
      return connect.emitOpError() << "uses output " << connect.getDestPort() << ", which is taken";
  return success();
}

LogicalResult ConnectOp::verify() {
  if (!isa_and_nonnull<SwitchboxOp, ShimMuxOp>((*this)->getParentOp()))
    return emitOpError() << "must be directly inside an aie.switchbox or aie.shim_mux";
  return success();
}

LogicalResult PacketRulesOp::verifyRegions() {
  if (checkHoldsOnly<PacketRuleOp>(*this))
    return failure();
  for (auto rule : getOps<PacketRuleOp>())
    if (!rule.getAmsel().getDefiningOp<AmselOp>())
      return rule.emitOpError() << "takes only the result of an aie.amsel";
  return checkRange(*this, "the number of rules", llvm::range_size(getOps<PacketRuleOp>()), 0,
                    kRulesPerSlave);
}

} // namespace tessera::aie
