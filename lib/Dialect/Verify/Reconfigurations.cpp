// A configuration can be written only onto an empty array. A sequence runs again on each launch, so
// what precedes the start of a block is its end.
#include "Checks.h"
#include "References.h"

using namespace mlir;

namespace tessera {
namespace {

bool isEmptyDevice(Operation *device) {
  return device && device->getNumRegions() == 1 &&
         llvm::all_of(device->getRegion(0).getOps(), [](Operation &op) {
           return isa<aie::EndOp>(op) ||
                  (isa<aie::RuntimeSequenceOp>(op) && op.getNumRegions() == 1 &&
                   op.getRegion(0).getOps().empty());
         });
}

bool startsShimChannel(Operation *device) {
  return device
      ->walk([](Operation *op) {
        bool starts =
            isa<aie::DmaStartOp, aie::DmaOp>(op) && isa<aie::ShimDmaOp>(op->getParentOp());
        // The fifo's lowering makes such a program.
        return starts || isa<aie::ObjectFifoRegisterExternalBuffersOp>(op) ? WalkResult::interrupt()
                                                                           : WalkResult::advance();
      })
      .wasInterrupted();
}

LogicalResult verifyTeardown(aiex::WriteTeardownOp teardown, Operation *previous, Symbols &symbols,
                             llvm::DenseSet<Attribute> &undoable) {
  auto config = dyn_cast_or_null<aiex::WriteConfigOp>(previous);
  FlatSymbolRefAttr name = teardown.getDeviceRefAttr();
  if (!config || config.getDeviceRefAttr() != name)
    return teardown.emitOpError() << "must follow a write_config of " << name
                                  << ", with no other load, configuration or teardown between";
  if (undoable.insert(name).second && startsShimChannel(symbols.global(name)))
    return teardown.emitOpError() << "cannot undo " << name
                                  << ", which starts a static shim DMA channel";
  return success();
}

/// What is known of the array at some point of a block.
struct ArrayState {
  Operation *lastClearing = nullptr; ///< A load or a teardown.
  aiex::LoadPdiOp lastLoad;
  /// A configuration since the last load that was not torn down.
  Operation *written = nullptr;
  /// The same from before that load, if the firmware skips the load.
  Operation *survivor = nullptr;

  void step(Operation *op, Operation *next) {
    if (auto load = dyn_cast<aiex::LoadPdiOp>(op)) {
      bool isSkipped = lastLoad && lastLoad.getDeviceRefAttr() == load.getDeviceRefAttr();
      survivor = isSkipped ? written : nullptr;
      written = nullptr;
      lastClearing = lastLoad = load;
    } else if (isa<aiex::WriteTeardownOp>(op)) {
      lastClearing = op;
    } else if (!isa_and_nonnull<aiex::WriteTeardownOp>(next)) {
      written = op;
    }
  }
};

LogicalResult verifyConfig(Operation *config, ArrayState &state, Symbols &symbols) {
  if (isa_and_nonnull<aiex::WriteTeardownOp>(state.lastClearing))
    return success();
  if (!state.lastLoad || !isEmptyDevice(symbols.global(state.lastLoad.getDeviceRefAttr())))
    return config->emitOpError() << "needs an empty array; precede it with a write_teardown, or a "
                                    "load_pdi of an empty device";
  if (!state.survivor)
    return success();
  InFlightDiagnostic error =
      config->emitOpError()
      << "needs an empty array, but the firmware skips the load of "
      << state.lastLoad.getDeviceRefAttr()
      << " before it, having loaded that image last; alternate two empty devices";
  error.attachNote(state.survivor->getLoc()) << "this configuration is still in place";
  return error;
}

} // namespace

LogicalResult verifyReconfigurations(Block &block, Symbols &symbols) {
  SmallVector<Operation *> ops;
  for (Operation &op : block)
    if (isa<aiex::LoadPdiOp, aiex::WriteConfigOp, aiex::WriteTeardownOp>(op))
      ops.push_back(&op);
  auto after = [&](size_t i) { return i + 1 < ops.size() ? ops[i + 1] : nullptr; };

  // Two earlier launches settle the state, since it looks back over two loads.
  ArrayState state;
  for (size_t i = 0; i < 2 * ops.size(); ++i)
    state.step(ops[i % ops.size()], after(i % ops.size()));
  llvm::DenseSet<Attribute> undoable;
  for (auto [i, op] : llvm::enumerate(ops)) {
    if (auto teardown = dyn_cast<aiex::WriteTeardownOp>(op);
        teardown &&
        failed(verifyTeardown(teardown, i == 0 ? nullptr : ops[i - 1], symbols, undoable)))
      return failure();
    if (isa<aiex::WriteConfigOp>(op) && failed(verifyConfig(op, state, symbols)))
      return failure();
    state.step(op, after(i));
  }
  return success();
}

} // namespace tessera
