#include "tessera/Analysis/SwitchOps.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/TileUses.h"

using namespace mlir;

namespace tessera {
namespace {

using routing::Select;

FailureOr<Select> selectOf(Value amsel, Operation *user) {
  if (auto op = amsel.getDefiningOp<aie::AmselOp>())
    return Select{op.getArbiterID(), op.getMsel()};
  return emitError(user->getLoc())
         << "'" << user->getName() << "' needs the result of an aie.amsel";
}

LogicalResult readSwitchbox(aie::SwitchboxOp switchbox, routing::SwitchSettings &settings) {
  for (Operation &op : *switchbox.getBody()) {
    if (auto connect = dyn_cast<aie::ConnectOp>(op)) {
      settings.circuits.push_back({connect.getSourcePort(), connect.getDestPort()});
    } else if (auto master = dyn_cast<aie::MasterSetOp>(op)) {
      settings.masters.push_back(
          {master.getDestPort(), {}, master.getKeepPktHeader(), op.hasAttr(kPriorityRouteMark)});
      for (Value amsel : master.getAmsels()) {
        FailureOr<Select> select = selectOf(amsel, master);
        if (failed(select))
          return failure();
        settings.masters.back().selects.push_back(*select);
      }
    } else if (auto slave = dyn_cast<aie::PacketRulesOp>(op)) {
      settings.slaves.push_back({slave.getSourcePort(), {}, op.hasAttr(kPriorityRouteMark)});
      for (auto rule : slave.getOps<aie::PacketRuleOp>()) {
        FailureOr<Select> select = selectOf(rule.getAmsel(), rule);
        if (failed(select))
          return failure();
        settings.slaves.back().rules.push_back({rule.getMask(), rule.getValue(), *select});
      }
    }
  }
  return success();
}

} // namespace

FailureOr<SwitchOps> SwitchOps::read(aie::DeviceOp device) {
  SwitchOps ops;
  for (Operation &op : *device.getBody()) {
    if (!isa<aie::SwitchboxOp, aie::ShimMuxOp>(op))
      continue;
    FailureOr<TileCoord> tile = placedCoordOf(&op, op.getOperand(0));
    if (failed(tile))
      return failure();
    if (auto mux = dyn_cast<aie::ShimMuxOp>(op)) {
      ops.muxes[*tile] = mux;
      for (auto connect : mux.getOps<aie::ConnectOp>())
        ops.settings[*tile].mux.push_back({connect.getSourcePort(), connect.getDestPort()});
      continue;
    }
    auto switchbox = cast<aie::SwitchboxOp>(op);
    if (!ops.switchboxes.try_emplace(*tile, switchbox).second)
      return emitError(op.getLoc())
             << describeTile(switchbox.getTile()) << " has two aie.switchbox ops; merge them";
    if (failed(readSwitchbox(switchbox, ops.settings[*tile])))
      return failure();
  }
  return ops;
}

SmallVector<Operation *> SwitchOps::usersOf(TileCoord tile, Port slave) const {
  SmallVector<Operation *> users;
  aie::SwitchboxOp switchbox = switchboxes.at(tile);
  for (auto connect : switchbox.getOps<aie::ConnectOp>())
    if (connect.getSourcePort() == slave)
      users.push_back(connect);
  for (auto rules : switchbox.getOps<aie::PacketRulesOp>())
    if (rules.getSourcePort() == slave)
      users.push_back(rules);
  return users;
}

} // namespace tessera
