#include "tessera/Transforms/Route/SwitchOps.h"

#include "FlowOps.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Transforms/Route/Overlay.h"

using namespace mlir;

namespace tessera {
namespace {

using routing::Select;
using routing::SwitchSettings;

FailureOr<Select> selectOf(Value amsel, Operation *user) {
  if (auto op = amsel.getDefiningOp<aie::AmselOp>())
    return Select{op.getArbiterID(), op.getMsel()};
  return emitError(user->getLoc())
         << "'" << user->getName() << "' needs the result of an aie.amsel";
}

LogicalResult readSwitchbox(aie::SwitchboxOp switchbox, SwitchSettings &settings) {
  for (Operation &op : *switchbox.getBody()) {
    if (auto connect = dyn_cast<aie::ConnectOp>(op)) {
      settings.circuits.push_back({connect.getSourcePort(), connect.getDestPort()});
    } else if (auto master = dyn_cast<aie::MasterSetOp>(op)) {
      settings.masters.push_back(
          {master.getDestPort(), {}, master.getKeepPktHeader(), op.hasAttr(overlay::kRouteMark)});
      for (Value amsel : master.getAmsels()) {
        FailureOr<Select> select = selectOf(amsel, master);
        if (failed(select))
          return failure();
        settings.masters.back().selects.push_back(*select);
      }
    } else if (auto slave = dyn_cast<aie::PacketRulesOp>(op)) {
      settings.slaves.push_back({slave.getSourcePort(), {}, op.hasAttr(overlay::kRouteMark)});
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

template <typename Op>
Op withEmptyBody(Op op) {
  OpBuilder builder(op.getContext());
  Op::ensureTerminator(op->getRegion(0), builder, op.getLoc());
  return op;
}

void addConnections(Block &body, ArrayRef<routing::Connection> connections, Location loc) {
  OpBuilder builder(body.getTerminator());
  for (auto [from, to] : connections)
    aie::ConnectOp::create(builder, loc, from.bundle, from.channel, to.bundle, to.channel);
}

/// Brings the packet ops of a switchbox up to date with settings that extend them.
class PacketWriter {
public:
  PacketWriter(aie::SwitchboxOp switchbox, Location loc)
      : body(*switchbox.getBody()), builder(body.getTerminator()), loc(loc) {}

  void write(const SwitchSettings &settings) {
    auto masters = llvm::to_vector(body.getOps<aie::MasterSetOp>());
    auto slaves = llvm::to_vector(body.getOps<aie::PacketRulesOp>());
    // An older master may come to use any select, so they all stand before the first master.
    for (auto amsel : body.getOps<aie::AmselOp>())
      amsels.try_emplace({amsel.getArbiterID(), amsel.getMsel()}, amsel);
    for (const routing::PacketMaster &master : settings.masters)
      for (Select select : master.selects)
        amsels.try_emplace(select);
    for (auto &[select, op] : llvm::reverse(amsels)) {
      if (!op)
        op =
            aie::AmselOp::create(builder, loc, builder.getIndexType(), select.arbiter, select.msel);
      op->moveBefore(&body, body.begin());
    }
    for (auto [index, master] : llvm::enumerate(settings.masters))
      writeMaster(master, index < masters.size() ? masters[index] : createMaster(master));
    for (auto [index, slave] : llvm::enumerate(settings.slaves))
      writeRules(slave, index < slaves.size() ? slaves[index] : createSlave(slave));
  }

private:
  template <typename Op>
  Op marked(Op op, bool priority) {
    if (priority)
      op->setAttr(overlay::kRouteMark, builder.getUnitAttr());
    return op;
  }
  aie::MasterSetOp createMaster(const routing::PacketMaster &master) {
    BoolAttr keep = master.keepHeader ? builder.getBoolAttr(*master.keepHeader) : nullptr;
    return marked(aie::MasterSetOp::create(builder, loc, builder.getIndexType(), master.port.bundle,
                                           master.port.channel, ValueRange(), keep),
                  master.priority);
  }
  aie::PacketRulesOp createSlave(const routing::PacketSlave &slave) {
    auto op = aie::PacketRulesOp::create(builder, loc, slave.port.bundle, slave.port.channel);
    return marked(withEmptyBody(op), slave.priority);
  }
  void writeMaster(const routing::PacketMaster &master, aie::MasterSetOp op) {
    for (Select select : llvm::drop_begin(master.selects, op.getAmsels().size()))
      op.getAmselsMutable().append(amsels[select].getResult());
  }
  void writeRules(const routing::PacketSlave &slave, aie::PacketRulesOp op) {
    OpBuilder inside(op.getBody()->getTerminator());
    size_t present = llvm::range_size(op.getOps<aie::PacketRuleOp>());
    for (const routing::PacketRule &rule : llvm::drop_begin(slave.rules, present))
      aie::PacketRuleOp::create(inside, loc, rule.mask, rule.value, amsels[rule.select]);
  }

  Block &body;
  OpBuilder builder;
  Location loc;
  std::map<Select, aie::AmselOp> amsels;
};

void addWires(aie::DeviceOp device, SwitchOps &ops) {
  DenseSet<std::tuple<Value, Value, Bundle>> present;
  for (auto wire : device.getOps<aie::WireOp>())
    present.insert({wire.getSource(), wire.getDest(), wire.getDestBundle()});
  OpBuilder builder(device.getBody()->getTerminator());
  auto wire = [&](Value from, Bundle out, Value to, Bundle in) {
    if (!present.contains({from, to, in}))
      aie::WireOp::create(builder, to.getLoc(), from, out, to, in);
  };
  const Device &target = device.getTarget();
  for (auto [tile, switchbox] : ops.switchboxes) {
    for (Bundle local : {Bundle::Core, Bundle::DMA})
      if (target.spec(tile).streamSwitch.count(PortSide::Master, local) > 0)
        wire(switchbox.getTile(), local, switchbox, local);
    for (Bundle side : {Bundle::West, Bundle::South}) {
      auto next = ops.switchboxes.find(neighbour(tile, side));
      if (next != ops.switchboxes.end() && target.portCount(tile, PortSide::Master, side) > 0)
        wire(next->second, opposite(side), switchbox, side);
    }
    if (auto mux = ops.muxes.find(tile); mux != ops.muxes.end()) {
      wire(mux->second, Bundle::North, switchbox, Bundle::South);
      wire(switchbox.getTile(), Bundle::DMA, mux->second, Bundle::DMA);
    }
  }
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

void SwitchOps::extend(aie::DeviceOp device, const routing::ArraySettings &extended,
                       function_ref<Location(TileCoord)> locationOf) {
  TileIndex tiles(device);
  OpBuilder builder(device.getBody()->getTerminator());
  for (const auto &[coord, after] : extended) {
    const SwitchSettings &before = settings[coord];
    if (before == after)
      continue;
    Location loc = locationOf(coord);
    aie::TileOp tile = tiles.find(coord) ? tiles.find(coord) : tiles.getOrCreate(coord, loc);
    if (after.mux.size() > before.mux.size()) {
      aie::ShimMuxOp &mux = muxes[coord];
      if (!mux)
        mux = withEmptyBody(aie::ShimMuxOp::create(builder, loc, builder.getIndexType(), tile));
      addConnections(*mux.getBody(), ArrayRef(after.mux).drop_front(before.mux.size()), loc);
    }
    aie::SwitchboxOp &switchbox = switchboxes[coord];
    if (!switchbox)
      switchbox =
          withEmptyBody(aie::SwitchboxOp::create(builder, loc, builder.getIndexType(), tile));
    addConnections(*switchbox.getBody(),
                   ArrayRef(after.circuits).drop_front(before.circuits.size()), loc);
    if (before.slaves != after.slaves)
      PacketWriter(switchbox, loc).write(after);
  }
  settings = extended;
  addWires(device, *this);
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
