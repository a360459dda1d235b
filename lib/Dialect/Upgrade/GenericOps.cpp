// Ops in generic form, whose properties may be those of any version.
#include "Upgrade.h"
#include "Upgrader.h"
#include "tessera/Dialect/DmaOps.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/SequenceOps.h"

using namespace mlir;

namespace tessera {
namespace {

constexpr StringLiteral kSegments = "operandSegmentSizes";
/// The last value of the device enum until June 2025, when devices had no names yet.
constexpr int kOlderNpu2SevenColumns = 16;

template <typename Op>
bool spells(const OperationState &state) {
  return state.name.getStringRef() == Op::getOperationName();
}

/// Later versions added operands after those that the op had.
void completeSegments(OperationState &state, size_t count, ArrayRef<int32_t> whenAbsent) {
  auto given = dyn_cast_or_null<DenseI32ArrayAttr>(state.attributes.get(kSegments));
  SmallVector<int32_t> sizes(given ? given.asArrayRef() : whenAbsent);
  sizes.resize(std::max(count, sizes.size()));
  state.attributes.set(kSegments, DenseI32ArrayAttr::get(state.getContext(), sizes));
}

void respellProperties(OperationState &state) {
  NamedAttrList &attributes = state.attributes;
  Builder builder(state.getContext());
  if (Attribute sizes = attributes.erase("operand_segment_sizes"))
    attributes.set(kSegments, sizes);
  if (auto name = dyn_cast_or_null<FlatSymbolRefAttr>(attributes.get("sym_name")))
    attributes.set("sym_name", name.getAttr());

  if (spells<aie::DmaBdOp>(state)) {
    completeSegments(state, 6, {1});
  } else if (spells<aiex::DmaConfigureTaskOp>(state)) {
    completeSegments(state, 3, {1});
  } else if (spells<aiex::AddressPatchOp>(state)) {
    completeSegments(state, 3, {0, static_cast<int32_t>(state.operands.size())});
  } else if (spells<aiex::DmaMemcpyNdOp>(state)) {
    auto strides = dyn_cast_or_null<DenseI64ArrayAttr>(attributes.get("static_strides"));
    if (strides && strides.size() == 3)
      attributes.set("outer_strides", attributes.erase("static_strides"));
  } else if (spells<aie::DeviceOp>(state)) {
    if (!attributes.get("sym_name") &&
        attributes.get("device") == builder.getI32IntegerAttr(kOlderNpu2SevenColumns))
      attributes.set("device", builder.getI32IntegerAttr(Device::named("npu2_7col")->enumValue));
  } else if (state.name.getStringRef() == "aie.trace.host_config") {
    if (attributes.get("arg_idx") == builder.getI32IntegerAttr(-1)) {
      attributes.erase("arg_idx");
      attributes.set("reuse_output_buffer", builder.getBoolAttr(true));
    }
  }
  // Some printers leave out an empty block, and a device once had no terminator.
  if (spells<aie::DeviceOp>(state) && state.regions.size() == 1)
    aie::DeviceOp::ensureTerminator(*state.regions[0], builder, state.location);
  if (spells<aie::RuntimeSequenceOp>(state) && state.regions.size() == 1 &&
      state.regions[0]->empty())
    state.regions[0]->emplaceBlock();
}

} // namespace

Operation *resolveGenericOp(Operation *op) {
  std::string name = currentOpName(op->getName().stripDialect());
  OperationState state(op->getLoc(), name, op->getOperands(), op->getResultTypes(), op->getAttrs(),
                       op->getSuccessors());
  auto emitOpError = [&] { return emitError(op->getLoc()) << "'" << name << "' op "; };
  if (!state.name.isRegistered() &&
      !llvm::is_contained<StringRef>({kGetBuffer, kShimSwitchbox, kShimWriteBd, kShimPushQueue},
                                     name)) {
    emitOpError() << "is unknown";
    return nullptr;
  }
  if (auto properties = dyn_cast_or_null<DictionaryAttr>(op->getPropertiesAsAttribute()))
    for (NamedAttribute property : properties)
      state.attributes.set(property.getName(), property.getValue());
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  respellProperties(state);

  // The regions may hold the only definitions of values that are used elsewhere in them, so they
  // go into an op even if it is then refused.
  LogicalResult isWellTyped = state.name.verifyInherentAttrs(state.attributes, emitOpError);
  Operation *resolved = OpBuilder(op).create(state);
  op->replaceAllUsesWith(resolved);
  op->erase();
  return succeeded(isWellTyped) ? resolved : nullptr;
}

} // namespace tessera
