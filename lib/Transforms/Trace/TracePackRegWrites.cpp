#include "TraceUnit.h"
#include "tessera/Transforms/Trace/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_TRACEPACKREGWRITES
#include "tessera/Transforms/Trace/Passes.h.inc"

namespace {

/// Bits of a register, in place.
struct Bits {
  uint32_t value = 0;
  uint32_t mask = 0;
};

/// A port's number depends on its side, which the field beside `Port_<k>_ID` gives.
PortSide sideOfPort(aie::TraceRegOp op) {
  StringRef slot = op.getField().value_or("");
  slot.consume_back_insensitive("ID");
  std::string sideField = (slot + "Master_Slave").str();
  for (auto other : op->getBlock()->getOps<aie::TraceRegOp>())
    if (auto value = dyn_cast<IntegerAttr>(other.getValue()))
      if (other.getField().value_or("").equals_insensitive(sideField) && !value.getValue().isZero())
        return PortSide::Master;
  return PortSide::Slave;
}

FailureOr<int> numberOfText(const TraceUnit &unit, aie::TraceRegOp op, StringRef text) {
  if (text.contains("::") || !text.contains(':'))
    return unit.event(op, aie::TraceEventAttr::get(op.getContext(), text).getName());
  auto [bundleName, channelText] = text.split(':');
  std::optional<Bundle> bundle = bundleNamed(bundleName.trim());
  int channel = 0;
  if (!bundle || !llvm::to_integer(channelText.trim(), channel, 10))
    return op.emitOpError() << "names '" << text << "', which is not a port such as \"DMA:1\"";
  return unit.portNumber(op, sideOfPort(op), {*bundle, channel});
}

FailureOr<uint32_t> numberOf(const TraceUnit &unit, aie::TraceRegOp op) {
  Attribute value = op.getValue();
  if (auto integer = dyn_cast<IntegerAttr>(value)) {
    APInt bits = integer.getValue();
    if (!bits.isIntN(32) && !bits.isSignedIntN(32))
      return op.emitOpError("has a value that does not fit a 32-bit register");
    return static_cast<uint32_t>(bits.zextOrTrunc(32).getZExtValue());
  }
  auto event = dyn_cast<aie::TraceEventAttr>(value);
  FailureOr<int> number =
      numberOfText(unit, op, event ? event.getSpelling() : cast<StringAttr>(value).getValue());
  return failed(number) ? FailureOr<uint32_t>(failure()) : static_cast<uint32_t>(*number);
}

FailureOr<Bits> bitsOf(const TraceUnit &unit, const Register &reg, aie::TraceRegOp op) {
  FailureOr<uint32_t> number = numberOf(unit, op);
  if (failed(number))
    return failure();
  if (!op.getField()) {
    uint32_t mask = op.getMask().value_or(UINT32_MAX);
    if (*number & ~mask)
      return op.emitOpError() << "has value " << *number << ", with bits outside its mask " << mask;
    return Bits{*number, mask};
  }
  const RegisterField *field = reg.field(*op.getField());
  if (!field) {
    InFlightDiagnostic error = op.emitOpError() << "names field '" << *op.getField() << "', but "
                                                << op.getRegName() << " has only ";
    llvm::interleaveComma(reg.fields, error, [&](const RegisterField &f) { error << f.name; });
    return error;
  }
  if (*number > field->bits.max())
    return op.emitOpError() << "has value " << *number << ", but field " << *op.getField()
                            << " holds at most " << field->bits.max();
  return Bits{field->bits.put(*number), field->bits.mask()};
}

using Parts = SmallVector<std::pair<aie::TraceRegOp, Bits>>;

/// The first op takes the whole register.
void merge(Parts &parts) {
  aie::TraceRegOp first = parts.front().first;
  Bits whole;
  SmallVector<StringRef> comments;
  for (auto [op, bits] : parts) {
    whole = {whole.value | bits.value, whole.mask | bits.mask};
    if (op.getComment())
      comments.push_back(*op.getComment());
    if (op != first)
      op.erase();
  }
  first.setField(std::nullopt);
  first.setValueAttr(Builder(first).getI32IntegerAttr(whole.value));
  first.setMask(whole.mask);
  if (!comments.empty())
    first.setComment(llvm::join(comments, " + "));
}

LogicalResult pack(aie::TraceConfigOp config) {
  FailureOr<TraceUnit> unit = TraceUnit::of(config, config.getTile(), config.getPacketType());
  if (failed(unit))
    return failure();
  llvm::MapVector<const Register *, Parts> registers;
  for (auto op : config.getOps<aie::TraceRegOp>()) {
    const Register *reg = unit->findRegister(op.getRegName());
    if (!reg)
      return op.emitOpError() << "names '" << op.getRegName() << "', which is not a register of "
                              << unit->describe();
    FailureOr<Bits> bits = bitsOf(*unit, *reg, op);
    if (failed(bits))
      return failure();
    for (auto [earlier, taken] : registers[reg]) {
      if (!(taken.mask & bits->mask))
        continue;
      InFlightDiagnostic error = emitError(op.getLoc())
                                 << "sets bits of " << op.getRegName()
                                 << " that are already set; keep one of the two settings";
      error.attachNote(earlier.getLoc()) << "first set here";
      return error;
    }
    registers[reg].emplace_back(op, *bits);
  }
  for (auto &[reg, parts] : registers)
    merge(parts);
  return success();
}

struct TracePackRegWritesPass : impl::TracePackRegWritesBase<TracePackRegWritesPass> {
  void runOnOperation() override {
    for (auto config : getOperation().getOps<aie::TraceConfigOp>())
      if (failed(pack(config)))
        return signalPassFailure();
  }
};

} // namespace
} // namespace tessera
