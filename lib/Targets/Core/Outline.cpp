#include "tessera/Targets/Core/Outline.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/UserNames.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace tessera {
namespace {

/// Makes again, at the top of the new function, the values that the core takes from its device.
class Importer {
public:
  Importer(OpBuilder builder, aie::CoreOp core, function_ref<std::string(aie::BufferOp)> globalOf)
      : builder(builder), core(core), globalOf(globalOf) {}

  LogicalResult import(Value value) {
    if (mapping.contains(value))
      return success();
    Operation *op = value.getDefiningOp();
    if (auto buffer = dyn_cast_if_present<aie::BufferOp>(op)) {
      mapping.map(value, memref::GetGlobalOp::create(builder, op->getLoc(), value.getType(),
                                                     globalOf(buffer)));
      return success();
    }
    if (auto lock = dyn_cast_if_present<aie::LockOp>(op)) {
      FailureOr<int> id = localLockId(core, lock);
      if (succeeded(id))
        mapping.map(value, arith::ConstantIndexOp::create(builder, op->getLoc(), *id));
      return id;
    }
    if (!op || op->getNumRegions() > 0 || op->getDialect() == core->getDialect() ||
        !isMemoryEffectFree(op)) {
      InFlightDiagnostic error = core.emitOpError(
          "uses a value that does not exist in its program; from outside, a core can use only "
          "buffers, locks and values computed from constants");
      error.attachNote(value.getLoc()) << "the value is defined here";
      return error;
    }
    for (Value operand : op->getOperands())
      if (failed(import(operand)))
        return failure();
    builder.clone(*op, mapping);
    return success();
  }

  IRMapping mapping;

private:
  OpBuilder builder;
  aie::CoreOp core;
  function_ref<std::string(aie::BufferOp)> globalOf;
};

} // namespace

LogicalResult requirePlaced(aie::CoreOp core) {
  if (!coordOf(core.getTile()))
    return core.emitOpError("is not on a placed tile; run aie-place-tiles first");
  return success();
}

std::string coreSymbol(aie::CoreOp core) {
  const TileCoord tile = *coordOf(core.getTile());
  return llvm::formatv("core_{0}_{1}", tile.col, tile.row);
}

FailureOr<int> localLockId(aie::CoreOp core, aie::LockOp lock) {
  if (!lock.getLockID())
    return lock.emitOpError("has no id yet; run aie-assign-lock-ids first");
  const TileCoord tile = *coordOf(core.getTile());
  const std::optional<TileCoord> owner = coordOf(lock.getTile());
  const std::optional<Window> window =
      owner ? deviceOf(core).coreWindow(tile, *owner) : std::nullopt;
  if (!window)
    return lock.emitOpError() << "is out of the reach of " << describeCore(core)
                              << "; put it on that tile or a neighbour";
  return window->lockBase + *lock.getLockID();
}

SetVector<Operation *> symbolsUsedBy(aie::CoreOp core, SymbolTableCollection &symbols) {
  SetVector<Operation *> used;
  const auto visit = [&](Operation *op) {
    FlatSymbolRefAttr name;
    if (auto call = dyn_cast<func::CallOp>(op))
      name = call.getCalleeAttr();
    else if (auto constant = dyn_cast<func::ConstantOp>(op))
      name = constant.getValueAttr();
    else if (auto global = dyn_cast<memref::GetGlobalOp>(op))
      name = global.getNameAttr();
    if (Operation *symbol = name ? symbols.lookupNearestSymbolFrom(core, name) : nullptr)
      used.insert(symbol);
  };
  core.walk(visit);
  SetVector<Value> outer;
  getUsedValuesDefinedAbove(core->getRegions(), outer);
  for (size_t next = 0; next < outer.size(); ++next) {
    if (Operation *op = outer[next].getDefiningOp()) {
      visit(op);
      outer.insert_range(op->getOperands());
    }
  }
  for (size_t next = 0; next < used.size(); ++next)
    used[next]->walk(visit);
  return used;
}

FailureOr<func::FuncOp> outlineCore(OpBuilder &builder, aie::CoreOp core, StringRef name,
                                    function_ref<std::string(aie::BufferOp)> globalOf) {
  auto function =
      func::FuncOp::create(builder, core.getLoc(), name, builder.getFunctionType({}, {}));
  Block *entry = function.addEntryBlock();
  Importer importer(OpBuilder::atBlockEnd(entry), core, globalOf);
  SetVector<Value> outer;
  getUsedValuesDefinedAbove(core->getRegions(), outer);
  for (Value value : outer)
    if (failed(importer.import(value)))
      return failure();

  core->getRegion(0).cloneInto(&function.getBody(), importer.mapping);
  Block *first = entry->getNextNode();
  entry->getOperations().splice(entry->end(), first->getOperations());
  first->erase();
  for (Block &block : function.getBody()) {
    if (auto end = dyn_cast<aie::EndOp>(block.back())) {
      OpBuilder atEnd(end);
      func::ReturnOp::create(atEnd, end.getLoc());
      end.erase();
    }
  }
  return function;
}

} // namespace tessera
