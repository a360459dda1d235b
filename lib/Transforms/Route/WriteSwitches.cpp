#include "WriteSwitches.h"

#include "tessera/Dialect/Marks.h"

using namespace mlir;

namespace tessera {
namespace {

using routing::Select;
using routing::SwitchSettings;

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
      op->setAttr(kPriorityRouteMark, builder.getUnitAttr());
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

void extendSwitches(aie::DeviceOp device, SwitchOps &ops, const routing::ArraySettings &extended,
                    function_ref<Location(TileCoord)> locationOf) {
  TileIndex tiles(device);
  OpBuilder builder(device.getBody()->getTerminator());
  for (const auto &[coord, after] : extended) {
    const SwitchSettings &before = ops.settings[coord];
    if (before == after)
      continue;
    Location loc = locationOf(coord);
    aie::TileOp tile = tiles.find(coord) ? tiles.find(coord) : tiles.getOrCreate(coord, loc);
    if (after.mux.size() > before.mux.size()) {
      aie::ShimMuxOp &mux = ops.muxes[coord];
      if (!mux)
        mux = withEmptyBody(aie::ShimMuxOp::create(builder, loc, builder.getIndexType(), tile));
      addConnections(*mux.getBody(), ArrayRef(after.mux).drop_front(before.mux.size()), loc);
    }
    aie::SwitchboxOp &switchbox = ops.switchboxes[coord];
    if (!switchbox)
      switchbox =
          withEmptyBody(aie::SwitchboxOp::create(builder, loc, builder.getIndexType(), tile));
    addConnections(*switchbox.getBody(),
                   ArrayRef(after.circuits).drop_front(before.circuits.size()), loc);
    if (before.slaves != after.slaves)
      PacketWriter(switchbox, loc).write(after);
  }
  ops.settings = extended;
  addWires(device, ops);
}

} // namespace tessera
