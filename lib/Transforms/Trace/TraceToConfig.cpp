#include "TraceUnit.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Transforms/Trace/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using llvm::formatv;

namespace tessera {
#define GEN_PASS_DEF_TRACETOCONFIG
#include "tessera/Transforms/Trace/Passes.h.inc"

namespace {

/// Of event and port slots.
constexpr int kSlotsPerRegister = 4;

/// Writes the fields of one trace into the body of its `aie.trace.config`.
class FieldWriter {
public:
  FieldWriter(TraceUnit unit, aie::TraceConfigOp config)
      : unit(unit), builder(OpBuilder::atBlockTerminator(config.getBody())) {}
  LogicalResult write(aie::TraceOp trace);

private:
  void set(Operation *op, const Twine &reg, const Twine &field, Attribute value,
           const Twine &comment) {
    aie::TraceRegOp::create(builder, op->getLoc(), builder.getStringAttr(reg),
                            builder.getStringAttr(field), value, IntegerAttr(),
                            builder.getStringAttr(comment));
  }
  template <typename Number>
  void setNumber(Operation *op, const Twine &reg, const Twine &field, Number value,
                 const Twine &comment) {
    set(op, reg, field, builder.getI32IntegerAttr(static_cast<int>(value)), comment);
  }
  LogicalResult setEvent(Operation *op, const Twine &reg, const Twine &field, StringRef event,
                         const Twine &comment) {
    set(op, reg, field, builder.getStringAttr(event), comment);
    return unit.event(op, event);
  }

  LogicalResult writeCombo(aie::TraceComboEventOp op);
  LogicalResult writeEdge(aie::TraceEdgeEventOp op);
  template <typename Bound>
  LogicalResult writeBound(Bound op, StringRef field, StringRef comment);
  LogicalResult writeControl(Operation *op);
  LogicalResult writePort(aie::TracePortOp op);

  TraceUnit unit;
  OpBuilder builder;
};

LogicalResult FieldWriter::writeCombo(aie::TraceComboEventOp op) {
  int slot = op.getSlot();
  // The inputs of the last slot are fixed: they are the other two.
  static constexpr StringLiteral kInputs[][2] = {{"eventA", "eventB"}, {"eventC", "eventD"}};
  if (slot < std::ssize(kInputs))
    for (auto [field, event] : llvm::zip(kInputs[slot], std::array{op.getEventA(), op.getEventB()}))
      if (failed(setEvent(op, "Combo_event_inputs", field, event.getName(), event.getName())))
        return failure();
  setNumber(op, "Combo_event_control", "combo" + Twine(slot), op.getLogic(),
            "combo " + Twine(slot) + " logic");
  return success();
}

LogicalResult FieldWriter::writeEdge(aie::TraceEdgeEventOp op) {
  StringRef reg = "Edge_Detection_event_control";
  std::string slot = std::to_string(op.getSlot());
  StringRef event = op.getEvent().getName();
  if (failed(setEvent(op, reg, "Edge_Detection_Event_" + slot, event, event)))
    return failure();
  setNumber(op, reg, "Edge_Detection_" + slot + "_Trigger_Rising",
            op.getTrigger() != EdgeTrigger::Falling, "edge " + slot + " rising");
  setNumber(op, reg, "Edge_Detection_" + slot + "_Trigger_Falling",
            op.getTrigger() != EdgeTrigger::Rising, "edge " + slot + " falling");
  return success();
}

template <typename Bound>
LogicalResult FieldWriter::writeBound(Bound op, StringRef field, StringRef comment) {
  FailureOr<std::string> event = op.getBroadcast() ? unit.broadcastEvent(op, *op.getBroadcast())
                                                   : op.getEventAttr().getName().str();
  return failed(event) ? failure() : setEvent(op, "Trace_Control0", field, *event, comment);
}

LogicalResult FieldWriter::writeControl(Operation *op) {
  if (auto start = dyn_cast<aie::TraceStartOp>(op))
    return writeBound(start, "Trace_Start_Event", "start event");
  if (auto stop = dyn_cast<aie::TraceStopOp>(op))
    return writeBound(stop, "Trace_Stop_Event", "stop event");
  if (auto mode = dyn_cast<aie::TraceModeOp>(op)) {
    if (unit.module == TileModule::Core)
      setNumber(op, "Trace_Control0", "Mode", mode.getMode(), "trace mode");
    else if (mode.getMode() != TraceMode::EventTime)
      return op->emitOpError() << "is in " << unit.describe()
                               << ", which has no program counter; write \"Event-Time\"";
  }
  if (auto packet = dyn_cast<aie::TracePacketOp>(op)) {
    if (!packet.getId())
      return packet.emitOpError("has no id; give one, or run --aie-insert-trace-flows first");
    setNumber(op, "Trace_Control1", "ID", *packet.getId(), "packet ID");
    setNumber(op, "Trace_Control1", "Packet_Type", packet.getType().value_or(unit.module),
              "packet type");
  }
  return success();
}

LogicalResult FieldWriter::writePort(aie::TracePortOp op) {
  if (unit.module == TileModule::Memory)
    return op.emitOpError() << "is in " << unit.describe()
                            << ", which has no port events; move it to the core's trace";
  PortSide side = sideOf(op.getDirection());
  if (failed(unit.portNumber(op, side, {op.getPort(), op.getChannel()})))
    return failure();
  std::string reg =
      formatv("Stream_Switch_Event_Port_Selection_{0}", op.getSlot() / kSlotsPerRegister);
  std::string slot = std::to_string(op.getSlot());
  set(op, reg, "Port_" + slot + "_ID",
      builder.getStringAttr(nameOf(op.getPort()) + ":" + Twine(op.getChannel())),
      "port " + slot + " ID");
  setNumber(op, reg, "Port_" + slot + "_Master_Slave", side == PortSide::Master,
            "port " + slot + " master/slave");
  return success();
}

LogicalResult FieldWriter::write(aie::TraceOp trace) {
  for (auto combo : trace.getOps<aie::TraceComboEventOp>())
    if (failed(writeCombo(combo)))
      return failure();
  for (auto edge : trace.getOps<aie::TraceEdgeEventOp>())
    if (failed(writeEdge(edge)))
      return failure();
  for (Operation &op : trace.getOps())
    if (failed(writeControl(&op)))
      return failure();
  for (auto port : trace.getOps<aie::TracePortOp>())
    if (failed(writePort(port)))
      return failure();
  for (auto [slot, op] : llvm::enumerate(trace.getOps<aie::TraceEventOp>())) {
    StringRef event = op.getEvent().getName();
    if (failed(setEvent(op, "Trace_Event" + Twine(slot / kSlotsPerRegister),
                        "Trace_Event" + Twine(slot), event, event)))
      return failure();
  }
  return success();
}

struct TraceToConfigPass : impl::TraceToConfigBase<TraceToConfigPass> {
  void runOnOperation() override {
    aie::DeviceOp device = getOperation();
    auto traces = llvm::to_vector(device.getOps<aie::TraceOp>());
    if (traces.empty())
      return;
    SymbolTable symbols(device);
    DenseMap<StringAttr, StringAttr> configNames;
    for (aie::TraceOp trace : traces) {
      FailureOr<TraceUnit> unit = TraceUnit::of(trace);
      if (failed(unit))
        return signalPassFailure();
      OpBuilder builder(trace);
      auto config = aie::TraceConfigOp::create(builder, trace.getLoc(),
                                               (trace.getSymName() + "_config").str(),
                                               trace.getTile(), IntegerAttr());
      config.setPacketType(unit->module);
      aie::TraceConfigOp::ensureTerminator(config.getBodyRegion(), builder, trace.getLoc());
      configNames[trace.getSymNameAttr()] = symbols.insert(config);
      if (failed(FieldWriter(*unit, config).write(trace)))
        return signalPassFailure();
      symbols.erase(trace);
    }
    device.walk([&](aie::TraceStartConfigOp start) {
      if (StringAttr name = configNames.lookup(start.getTraceConfigAttr().getAttr()))
        start.setTraceConfig(name.getValue());
    });
  }
};

} // namespace
} // namespace tessera
