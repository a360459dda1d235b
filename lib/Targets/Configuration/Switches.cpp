// The register writes of stream switches and shim muxes.
#include "ConfigurationParts.h"
#include "tessera/Dialect/Marks.h"

using namespace mlir;

namespace tessera {
namespace {

namespace master = fields::switch_master;
namespace slave = fields::switch_slave;
namespace slot = fields::switch_slot;

/// The verifier has checked that each port exists and that each select comes from an `aie.amsel`.
struct SwitchWriter {
  const Device &device;
  TileCoord tile;
  Configuration &steps;
  const SwitchSpec &spec = device.spec(tile).streamSwitch;

  void write(uint32_t offset, uint32_t value) {
    steps.emplace_back(Write{device.address(tile, offset), value});
  }
  void writeMaster(Port port, uint32_t value) {
    write(spec.masterOffset(*spec.indexOf(PortSide::Master, port)), master::kEnable.mask() | value);
  }

  void add(aie::ConnectOp connect) {
    int source = *spec.indexOf(PortSide::Slave, connect.getSourcePort());
    writeMaster(connect.getDestPort(), master::kSlave.put(source));
    write(spec.slaveOffset(source), slave::kEnable.mask());
  }

  void add(aie::MasterSetOp set) {
    Bundle bundle = set.getDestBundle();
    bool leadsToDma = bundle == Bundle::DMA || (bundle == Bundle::South && tile.row == 0);
    uint32_t value = master::kPacketMode.mask() |
                     master::kDropHeader.put(!set.getKeepPktHeader().value_or(!leadsToDma));
    for (Value select : set.getAmsels()) {
      auto amsel = select.getDefiningOp<aie::AmselOp>();
      value |=
          master::kArbiter.put(amsel.getArbiterID()) | master::kSelects.put(1U << amsel.getMsel());
    }
    writeMaster(set.getDestPort(), value);
  }

  void add(aie::PacketRulesOp rules) {
    int source = *spec.indexOf(PortSide::Slave, rules.getSourcePort());
    int index = 0;
    for (auto rule : rules.getOps<aie::PacketRuleOp>()) {
      auto amsel = rule.getAmsel().getDefiningOp<aie::AmselOp>();
      write(spec.slaveOffset(source), slave::kEnable.mask() | slave::kPacketMode.mask());
      write(spec.slotOffset(source, index++),
            slot::kEnable.mask() | slot::kId.put(rule.getValue()) |
                slot::kMask.put(rule.getMask()) | slot::kSelect.put(amsel.getMsel()) |
                slot::kArbiter.put(amsel.getArbiterID()));
    }
  }
};

} // namespace

LogicalResult configureSwitch(aie::SwitchboxOp switchbox, const ConfigurationOptions &options,
                              Configuration &steps) {
  FailureOr<TileCoord> tile = placedCoordOf(switchbox, switchbox.getTile());
  if (failed(tile))
    return failure();
  for (auto rules : switchbox.getOps<aie::PacketRulesOp>())
    for (auto rule : rules.getOps<aie::PacketRuleOp>())
      if (int id = static_cast<uint8_t>(rule.getValue()); id >= kPacketIdCount)
        return rule.emitOpError() << "matches the id " << id << ", but packet ids are 0 to "
                                  << kPacketIdCount - 1;
  SwitchWriter writer{deviceOf(switchbox), *tile, steps};
  auto addAll = [&](auto ops) {
    for (auto op : ops)
      if (!options.skipOverlay || !op->hasAttr(kPriorityRouteMark))
        writer.add(op);
  };
  addAll(switchbox.getOps<aie::ConnectOp>());
  addAll(switchbox.getOps<aie::MasterSetOp>());
  addAll(switchbox.getOps<aie::PacketRulesOp>());
  return success();
}

LogicalResult configureShimMux(aie::ShimMuxOp mux, Configuration &steps) {
  FailureOr<TileCoord> tile = placedCoordOf(mux, mux.getTile());
  if (failed(tile))
    return failure();
  const Device &device = deviceOf(mux);
  for (auto connect : mux.getOps<aie::ConnectOp>()) {
    bool intoArray = connect.getDestBundle() == Bundle::North;
    Port inner = intoArray ? connect.getDestPort() : connect.getSourcePort();
    Port outer = intoArray ? connect.getSourcePort() : connect.getDestPort();
    const ShimMuxPath *path =
        device.shimMuxPath(intoArray ? PortSide::Slave : PortSide::Master, outer);
    if (!path)
      return connect.emitOpError() << "uses " << outer << ", which a shim mux does not have";
    if (inner != Port{Bundle::North, path->southChannel})
      return connect.emitOpError()
             << "joins " << outer << " to " << inner << ", but a shim mux can "
             << "join it only to North : " << path->southChannel;
    // A PL tile has no mux: its ports are wired straight through.
    if (path->field.width && device.kindOf(*tile) == TileKind::ShimNoc)
      steps.emplace_back(MaskWrite{device.address(*tile, path->offset),
                                   path->field.put(path->value), path->field.mask()});
  }
  return success();
}

} // namespace tessera
