#include "tessera/Transforms/Core/Passes.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Targets/Core/Outline.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_LOCALIZELOCKS
#define GEN_PASS_DEF_STANDARDLOWERING
#define GEN_PASS_DEF_EXTENDEDSTANDARDLOWERING
#include "tessera/Transforms/Core/Passes.h.inc"

namespace {

struct LocalizeLocks : impl::LocalizeLocksBase<LocalizeLocks> {
  void runOnOperation() override {
    for (auto core : getOperation().getOps<aie::CoreOp>()) {
      if (failed(requirePlaced(core)))
        return signalPassFailure();
      Region &body = core->getRegion(0);
      SetVector<Value> outer;
      getUsedValuesDefinedAbove(body, body, outer);
      auto builder = OpBuilder::atBlockBegin(&body.front());
      for (Value value : outer) {
        auto lock = value.getDefiningOp<aie::LockOp>();
        if (!lock)
          continue;
        FailureOr<int> id = localLockId(core, lock);
        if (failed(id))
          return signalPassFailure();
        replaceAllUsesInRegionWith(
            value, arith::ConstantIndexOp::create(builder, lock.getLoc(), *id), body);
      }
    }
  }
};

struct StandardLowering : impl::StandardLoweringBase<StandardLowering> {
  using StandardLoweringBase::StandardLoweringBase;

  void getDependentDialects(DialectRegistry &registry) const override {
    StandardLoweringBase::getDependentDialects(registry);
    registry.insert<cf::ControlFlowDialect, scf::SCFDialect, vector::VectorDialect>();
  }

  void runOnOperation() override {
    const auto devices = llvm::to_vector(getOperation().getOps<aie::DeviceOp>());
    if (devices.empty())
      return;
    const std::string wanted = deviceName.empty() ? std::string("main") : deviceName.getValue();
    const auto *chosen = llvm::find_if(devices, [&](aie::DeviceOp device) {
      return device.getSymName() == wanted || (deviceName.empty() && devices.size() == 1);
    });
    if (chosen == devices.end()) {
      getOperation().emitError() << "there is no device named '" << wanted
                                 << "'; choose one with the option device=NAME";
      return signalPassFailure();
    }
    const Device &model = deviceOf(*chosen);
    if (failed(moveOut(*chosen)))
      return signalPassFailure();
    for (aie::DeviceOp device : devices)
      device.erase();
    if (!model.archSpec().triple.empty())
      getOperation()->setAttr("llvm.target_triple",
                              StringAttr::get(&getContext(), model.archSpec().triple));
    if (failed(lowerToIntrinsics(getOperation(), model)))
      signalPassFailure();
  }

  bool selects(TileCoord tile) const {
    return (tileCol < 0 || tileCol == tile.col) && (tileRow < 0 || tileRow == tile.row);
  }

  LogicalResult moveOut(aie::DeviceOp device) {
    for (auto core : device.getOps<aie::CoreOp>())
      if (failed(requirePlaced(core)))
        return failure();
    OpBuilder builder(device);
    DenseMap<Operation *, std::string> globals;
    for (auto buffer : device.getOps<aie::BufferOp>()) {
      const std::string name = buffer.getSymName() ? buffer.getSymName()->str()
                                                   : "_unnamed" + std::to_string(globals.size());
      globals[buffer] = name;
      memref::GlobalOp::create(builder, buffer.getLoc(), name, builder.getStringAttr("public"),
                               cast<MemRefType>(buffer->getResult(0).getType()), nullptr, false,
                               nullptr);
    }
    for (Operation &op : llvm::make_early_inc_range(device.getOps()))
      if (isa<func::FuncOp, memref::GlobalOp>(op))
        op.moveBefore(device);
    for (auto core : device.getOps<aie::CoreOp>())
      if (selects(*coordOf(core.getTile())) &&
          failed(outlineCore(builder, core, coreSymbol(core),
                             [&](aie::BufferOp buffer) { return globals.lookup(buffer); })))
        return failure();
    return success();
  }
};

void eraseWithUsers(Operation *op) {
  while (!op->use_empty())
    eraseWithUsers(*op->user_begin());
  op->erase();
}

struct ExtendedStandardLowering : impl::ExtendedStandardLoweringBase<ExtendedStandardLowering> {
  void runOnOperation() override {
    // Backwards, so that what goes with an op has already been visited.
    getOperation().walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
      if (op->getName().getStringRef().starts_with("aiex.npu."))
        eraseWithUsers(op);
    });
  }
};

} // namespace
} // namespace tessera
