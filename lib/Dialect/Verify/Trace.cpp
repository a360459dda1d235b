// The rules of TraceOps.td.
#include "../TraceEvents.h"
#include "Checks.h"
#include "tessera/Device/Registers.h"
#include "tessera/Dialect/TraceOps.h"

using namespace mlir;

namespace tessera::aie {
namespace {

constexpr int kEventSlots = 8;

template <typename SlotOp>
Check checkSlotsDiffer(TraceOp trace) {
  llvm::SmallDenseMap<int, SlotOp> slots;
  for (auto op : trace.getOps<SlotOp>()) {
    auto [first, isNew] = slots.try_emplace(op.getSlot(), op);
    if (isNew)
      continue;
    InFlightDiagnostic error = op.emitOpError()
                               << "uses slot " << op.getSlot() << ", which is taken";
    error.attachNote(first->second.getLoc()) << "taken here";
    return error;
  }
  return success();
}

Check checkPortExists(TracePortOp port, Value tile) {
  std::optional<TileCoord> coord = coordOf(tile);
  bool isOutput = port.getDirection() == DmaDirection::S2MM;
  if (!coord)
    return success();
  int count = deviceOf(port).spec(*coord).streamSwitch.count(
      isOutput ? PortSide::Master : PortSide::Slave, port.getPort());
  if (port.getChannel() < count)
    return success();
  return port.emitOpError() << "watches port " << Port{port.getPort(), port.getChannel()}
                            << ", but the switch of " << describeTile(tile) << " has " << count
                            << " " << nameOf(port.getPort()) << (isOutput ? " outputs" : " inputs");
}

Check checkQualifier(Operation *op, TraceEventAttr event, Value tile) {
  if (event.getQualifier().empty())
    return success();
  const Device &device = deviceOf(op);
  std::optional<EventScope> scope = scopeOfQualifier(event.getQualifier());
  if (scope && scope->arch == device.arch &&
      llvm::is_contained(modulesOf(*kindOf(tile)), scope->module))
    return success();
  return op->emitOpError() << "names an event of " << event.getQualifier() << ", but traces "
                           << describeTile(tile) << " of " << nameOf(device.arch)
                           << "; write the plain name \"" << event.getName() << "\"";
}

template <typename BoundOp>
LogicalResult verifyBound(BoundOp op) {
  if (static_cast<bool>(op.getBroadcastAttr()) == static_cast<bool>(op.getEventAttr()))
    return op.emitOpError() << "needs either 'broadcast = N' or 'event = <...>'";
  return success();
}

bool isCombo(TraceEventAttr event) { return event.getName().starts_with("COMBO_EVENT"); }

} // namespace

LogicalResult TraceOp::verifyRegions() {
  if (checkTile(*this, getTile()) ||
      checkRange(*this, "the number of events", llvm::range_size(getOps<TraceEventOp>()), 0,
                 kEventSlots) ||
      checkSlotsDiffer<TracePortOp>(*this) || checkSlotsDiffer<TraceComboEventOp>(*this) ||
      checkSlotsDiffer<TraceEdgeEventOp>(*this))
    return failure();
  for (Operation &op : getOps()) {
    if (auto port = dyn_cast<TracePortOp>(op); port && checkPortExists(port, getTile()))
      return failure();
    for (NamedAttribute attribute : op.getAttrDictionary())
      if (auto event = dyn_cast<TraceEventAttr>(attribute.getValue());
          event && checkQualifier(&op, event, getTile()))
        return failure();
  }
  return success();
}

LogicalResult TraceStartOp::verify() { return verifyBound(*this); }
LogicalResult TraceStopOp::verify() { return verifyBound(*this); }

LogicalResult TraceComboEventOp::verify() {
  if (getSlot() < 2 && (isCombo(getEventA()) || isCombo(getEventB())))
    return emitOpError() << "cannot combine combo events in slot " << getSlot()
                         << "; only slot 2 does";
  if (getSlot() == 2 &&
      (getEventA().getName() != "COMBO_EVENT_0" || getEventB().getName() != "COMBO_EVENT_1"))
    return emitOpError() << "combines " << getEventA().getName() << " with "
                         << getEventB().getName()
                         << ", but slot 2 is wired to COMBO_EVENT_0 and COMBO_EVENT_1";
  return success();
}

LogicalResult TraceEdgeEventOp::verify() {
  if (isCombo(getEvent()) || getEvent().getName().starts_with("EDGE_DETECTION_EVENT"))
    return emitOpError() << "watches " << getEvent().getName()
                         << ", but cannot watch an edge or combo event";
  return success();
}

} // namespace tessera::aie
