#include "Programs.h"
#include "tessera/Transforms/Legacy/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_CREATECORES
#include "tessera/Transforms/Legacy/Passes.h.inc"

namespace {

FailureOr<TileCoord> tileOfCall(func::CallOp call) {
  const Device &device = deviceOf(call);
  std::optional<int64_t> col = constantOf(call->getAttr("aie.x"));
  std::optional<int64_t> row = constantOf(call->getAttr("aie.y"));
  if (!col || !row || *col < 0 || *col >= device.cols || *row < device.firstCoreRow() ||
      *row >= device.rows)
    return call.emitOpError() << "needs aie.x and aie.y to name a core tile of " << device.name;
  return TileCoord{static_cast<int>(*col), static_cast<int>(*row)};
}

void replaceAllocations(func::CallOp call, Value tile) {
  for (unsigned i = 0; i < call.getNumOperands(); ++i)
    if (auto alloc = call.getOperand(i).getDefiningOp<memref::AllocOp>()) {
      OpBuilder builder(alloc);
      alloc.replaceAllUsesWith(
          aie::BufferOp::create(builder, alloc.getLoc(), alloc.getType(), tile, "").getResult());
      alloc.erase();
    }
}

/// Makes each end of the core go on to a copy of the function's body.
void appendBody(aie::CoreOp core, func::FuncOp function, func::CallOp call) {
  IRMapping values;
  values.map(function.getArguments(), call.getOperands());
  Region &body = core.getBody();
  SmallVector<aie::EndOp> ends(body.getOps<aie::EndOp>());
  function.getBody().cloneInto(&body, values);
  for (auto exit : llvm::make_early_inc_range(body.getOps<func::ReturnOp>())) {
    OpBuilder builder(exit);
    aie::EndOp::create(builder, exit.getLoc());
    exit.erase();
  }
  Block *entry = values.lookup(&function.front());
  for (aie::EndOp end : ends) {
    Block *block = end->getBlock();
    end.erase();
    if (ends.size() == 1) {
      block->getOperations().splice(block->end(), entry->getOperations());
      entry->erase();
    } else {
      auto builder = OpBuilder::atBlockEnd(block);
      cf::BranchOp::create(builder, call.getLoc(), entry);
    }
  }
}

struct CreateCores : impl::CreateCoresBase<CreateCores> {
  void runOnOperation() override {
    aie::DeviceOp device = getOperation();
    SmallVector<func::CallOp> calls;
    llvm::copy_if(device.getOps<func::CallOp>(), std::back_inserter(calls), [](func::CallOp call) {
      return call->hasAttr("aie.x") || call->hasAttr("aie.y");
    });
    if (calls.empty())
      return;

    SymbolTable symbols(device);
    TileIndex tiles(device);
    Programs<aie::CoreOp> cores(device);
    llvm::DenseSet<Operation *> inlined;
    for (func::CallOp call : calls) {
      auto function = symbols.lookup<func::FuncOp>(call.getCallee());
      FailureOr<TileCoord> coord = tileOfCall(call);
      if (failed(coord))
        return signalPassFailure();
      if (function.isExternal() || !call.use_empty()) {
        call.emitOpError()
            << "becomes a core, so its function needs a body and its results no uses";
        return signalPassFailure();
      }
      Value tile = tiles.getOrCreate(*coord, call.getLoc());
      replaceAllocations(call, tile);
      appendBody(cores.getOrCreate(tile, call.getLoc()), function, call);
      inlined.insert(function);
      call.erase();
    }

    device.walk([&](func::CallOp call) { inlined.erase(symbols.lookup(call.getCallee())); });
    for (Operation *function : inlined)
      function->erase();
  }
};

} // namespace
} // namespace tessera
