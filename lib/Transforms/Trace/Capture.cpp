#include "Capture.h"

#include "tessera/Device/Events.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace tessera {

constexpr int kTracePacketBytes = 32;

/// Adds the argument if the trace is to have a new one.
static FailureOr<aie::TraceBufferAttr> claimHostBuffer(aie::TraceHostConfigOp host, int64_t bytes) {
  MLIRContext *context = host.getContext();
  if (std::optional<int> index = host.getArgIdx())
    return aie::TraceBufferAttr::get(context, *index, 0, bytes, /*dedicated=*/true);
  Block &body = *host->getBlock();
  if (!host.getReuseOutputBuffer()) {
    // Scalars at the end are not host buffers. Earlier ones keep their number, as in transfers.
    int64_t index = body.getNumArguments();
    while (index > 0 && !isa<BaseMemRefType>(body.getArgument(index - 1).getType()))
      --index;
    body.addArgument(MemRefType::get(bytes, IntegerType::get(context, 8)), host.getLoc());
    return aie::TraceBufferAttr::get(context, index, 0, bytes, /*dedicated=*/true);
  }
  auto refuse = [&](const Twine &reason) {
    return host.emitOpError() << "appends the trace to the last argument, but " << reason
                              << "; give the trace a buffer of its own";
  };
  if (body.args_empty())
    return refuse("the sequence has none");
  if (!llvm::all_of(body.getArgumentTypes(), llvm::IsaPred<BaseMemRefType>))
    return refuse("not every argument is a memref");
  std::optional<int64_t> offset = bytesOf(body.getArguments().back().getType());
  if (!offset || *offset % kWordBytes != 0)
    return refuse("its size is not a known number of whole words");
  return aie::TraceBufferAttr::get(context, body.getNumArguments() - 1, *offset, bytes,
                                   /*dedicated=*/false);
}

namespace {

class CaptureWriter {
public:
  CaptureWriter(aie::TraceHostConfigOp host, const Capture &capture)
      : host(host), capture(capture), builder(host), loc(host.getLoc()),
        shim{&deviceOf(host), capture.egress.shim, TileModule::Shim} {}

  void write(aie::TraceBufferAttr buffer);

private:
  void writeField(const TraceUnit &unit, const Twine &name, StringRef field, uint32_t value) {
    const Register &reg = *unit.findRegister(name.str());
    aiex::Write32Op::create(builder, loc, reg.offset, reg.field(field)->bits.put(value), unit.tile);
  }
  int shimEvent(StringRef name) { return *eventNumber(shim.device->arch, shim.module, name); }
  void startLane(Egress::Lane lane, int argument, int64_t offset);
  void broadcast(int line, StringRef event);

  aie::TraceHostConfigOp host;
  const Capture &capture;
  OpBuilder builder;
  Location loc;
  TraceUnit shim;
};

} // namespace

void CaptureWriter::startLane(Egress::Lane lane, int argument, int64_t offset) {
  const TileSpec &spec = shim.device->spec(shim.tile);
  auto bd = aiex::WriteBdOp::create(builder, loc, shim.tile, lane.bd);
  bd.setBufferLength(host.getBufferSize() / kWordBytes);
  bd.setEnablePacket(1);
  bd.setBurstLength(capture.burstBytes);
  Value bytes = offset <= INT32_MAX ? createI32(builder, loc, offset)
                                    : arith::ConstantIntOp::create(builder, loc, offset, 64);
  aiex::AddressPatchOp::create(
      builder, loc, shim.device->address(shim.tile, spec.bdFieldOffset(lane.bd, BdField::Address)),
      argument, bytes);
  BitField controller = fields::channel_control::kControllerId;
  aiex::MaskWrite32Op::create(builder, loc, spec.controlOffset(lane.channel),
                              controller.put(capture.controllerId), controller.mask(), shim.tile);
  uint32_t task =
      fields::task_queue::kIssueToken.put(1) | fields::task_queue::kFirstBd.put(lane.bd);
  aiex::Write32Op::create(builder, loc, spec.queueOffset(lane.channel), task, shim.tile);
}

void CaptureWriter::broadcast(int line, StringRef event) {
  writeField(shim, "Event_Broadcast" + Twine(line) + "_A", "Event", shimEvent(event));
  writeField(shim, "Event_Generate", "Event", shimEvent(event));
}

void CaptureWriter::write(aie::TraceBufferAttr buffer) {
  Block *body = host->getBlock();
  builder.setInsertionPointToStart(body);
  body->walk([&](aie::TraceStartConfigOp start) { builder.setInsertionPointAfter(start); });
  for (const auto &[unit, event] : capture.timerResets)
    writeField(unit, "Timer_Control", "Reset_Event", event);
  for (auto [index, lane] : llvm::enumerate(capture.egress.lanes))
    startLane(lane, buffer.getArgIndex(), buffer.getOffset() + index * host.getBufferSize());
  if (capture.startLine) {
    writeField(shim, "Timer_Control", "Reset_Event", shimEvent(kStartEvent));
    broadcast(*capture.startLine, kStartEvent);
  }
  builder.setInsertionPointToEnd(body);
  if (capture.stopLine)
    broadcast(*capture.stopLine, kStopEvent);
}

LogicalResult insertCapture(aie::TraceHostConfigOp host, const Capture &capture) {
  int64_t laneBytes = host.getBufferSize();
  if (capture.egress.lanes.size() > 1 && laneBytes % kWordBytes != 0)
    return host.emitOpError() << "has buffer_size " << laneBytes << ", but the second channel's "
                              << "part must start on a word; use a multiple of " << kWordBytes;
  if (laneBytes < kTracePacketBytes)
    warnAt(host.getLoc(), Warning::NothingTraced)
        << "buffer_size is " << laneBytes << ", too small for one trace "
        << "packet of " << kTracePacketBytes << " bytes";
  FailureOr<aie::TraceBufferAttr> buffer =
      claimHostBuffer(host, laneBytes * capture.egress.lanes.size());
  if (failed(buffer))
    return failure();
  host.getParentOp().setTraceBufferAttr(*buffer);
  CaptureWriter(host, capture).write(*buffer);
  host.erase();
  return success();
}

} // namespace tessera
