#include "TraceUnit.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Transforms/Trace/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_INLINETRACECONFIG
#include "tessera/Transforms/Trace/Passes.h.inc"

namespace {

LogicalResult inlineConfig(aie::TraceStartConfigOp start, SymbolTableCollection &symbols) {
  Operation *named = symbols.lookupNearestSymbolFrom(start, start.getTraceConfigAttr());
  auto config = dyn_cast_or_null<aie::TraceConfigOp>(named);
  if (!config)
    return start.emitOpError() << "names " << start.getTraceConfigAttr()
                               << (isa_and_nonnull<aie::TraceOp>(named)
                                       ? ", which is not lowered; run --aie-trace-to-config first"
                                       : ", which is not an aie.trace of this device");
  FailureOr<TraceUnit> unit = TraceUnit::of(config, config.getTile(), config.getPacketType());
  if (failed(unit))
    return failure();
  OpBuilder builder(start);
  for (auto op : config.getOps<aie::TraceRegOp>()) {
    const Register *reg = unit->findRegister(op.getRegName());
    auto value = dyn_cast<IntegerAttr>(op.getValue());
    if (!reg || !value || op.getField())
      return op.emitOpError("is not packed; run --aie-trace-pack-reg-writes first");
    uint32_t word = value.getValue().zextOrTrunc(32).getZExtValue();
    aiex::Write32Op::create(builder, start.getLoc(), reg->offset, word, unit->tile);
  }
  start.erase();
  return success();
}

struct InlineTraceConfigPass : impl::InlineTraceConfigBase<InlineTraceConfigPass> {
  void runOnOperation() override {
    aie::DeviceOp device = getOperation();
    SymbolTableCollection symbols;
    bool hasTrace = !device.getOps<aie::TraceConfigOp>().empty();
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
      WalkResult walked = sequence.walk([&](Operation *op) -> WalkResult {
        if (auto start = dyn_cast<aie::TraceStartConfigOp>(op))
          return inlineConfig(start, symbols);
        if (isa<aie::TraceHostConfigOp>(op) && !hasTrace) {
          warnAt(op->getLoc(), Warning::NothingTraced,
                 "the device has no aie.trace, so nothing is traced");
          op->erase();
        }
        return success();
      });
      if (walked.wasInterrupted())
        return signalPassFailure();
    }
  }
};

} // namespace
} // namespace tessera
