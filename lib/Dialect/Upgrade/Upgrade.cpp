#include "Upgrade.h"

#include "../SourceText.h"
#include "Upgrader.h"
#include "tessera/Dialect/FifoOps.h"
#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace tessera {

std::string currentOpName(StringRef name) {
  if (name == "aiex.runtime_sequence")
    return aie::RuntimeSequenceOp::getOperationName().str();
  if (name.consume_front("aiex.ipu."))
    return ("aiex.npu." + name).str();
  return name.str();
}

std::optional<int64_t> takeInteger(Operation *op, StringRef name) {
  auto value = dyn_cast_or_null<IntegerAttr>(op->getDiscardableAttr(name));
  const std::optional<int64_t> number = value ? value.getValue().trySExtValue() : std::nullopt;
  if (number)
    op->removeDiscardableAttr(name);
  return number;
}

LogicalResult renameAttribute(Operation *op, StringRef older, StringRef current) {
  const Attribute value = op->removeDiscardableAttr(older);
  if (!value)
    return success();
  if (const Attribute given = op->getAttr(current); given && given != value)
    return op->emitOpError() << "has both " << current << " = " << given << " and " << older
                             << " = " << value << ", its older name; keep one";
  NamedAttrList renamed;
  renamed.set(StringAttr::get(op->getContext(), current), value);
  if (failed(op->getName().verifyInherentAttrs(renamed, [&] { return op->emitOpError(); })))
    return failure();
  op->setAttr(current, value);
  return success();
}

Value Upgrader::constantBefore(Operation *user, int64_t value) {
  Value &constant = constants[{user->getBlock(), value}];
  if (!constant) {
    OpBuilder builder(user);
    constant = createI32(builder, user->getLoc(), value);
  }
  return constant;
}

Value Upgrader::tileBefore(Operation *user, TileCoord coord) {
  aie::TileOp &tile = tiles[{user->getBlock(), coord}];
  OpBuilder builder(user);
  if (!tile)
    tile = aie::TileOp::create(builder, user->getLoc(), coord);
  else if (user->isBeforeInBlock(tile))
    tile->moveBefore(user);
  return tile;
}

Operation *Upgrader::lookup(Operation *user, Attribute name) {
  if (auto reference = dyn_cast_or_null<FlatSymbolRefAttr>(name))
    name = reference.getAttr();
  Operation *scope = user->getParentWithTrait<OpTrait::SymbolTable>();
  return symbols.lookup({scope, name});
}

/// Devices and sequences once had no names, so several may have the default one.
static void numberDefaultNames(Operation *scope) {
  int earlier = 0;
  for (Region &region : scope->getRegions())
    for (Operation &op : region.getOps()) {
      auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
      bool isDefault = name && ((isa<aie::DeviceOp>(op) && name == "main") ||
                                (isa<aie::RuntimeSequenceOp>(op) && name == "sequence"));
      if (isDefault && earlier++ > 0)
        SymbolTable::setSymbolName(&op, (name.getValue() + "_" + Twine(earlier - 1)).str());
    }
}

void Upgrader::enterScope(Operation *scope) {
  numberDefaultNames(scope);
  SmallVector<memref::GlobalOp> declarations;
  for (Region &region : scope->getRegions())
    for (Operation &op : region.getOps()) {
      auto tile = dyn_cast<aie::TileOp>(op);
      auto global = dyn_cast<memref::GlobalOp>(op);
      if (tile && coordOf(tile))
        tiles.try_emplace({op.getBlock(), tile.getCoord()}, tile);
      else if (global && !global.getInitialValueAttr())
        declarations.push_back(global);
      else if (auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
        symbols.try_emplace({scope, name}, &op);
    }
  // Until December 2025 a shim allocation referred to a global of its name.
  for (memref::GlobalOp global : declarations)
    if (isa_and_nonnull<aie::ShimDmaAllocationOp, aie::ObjectFifoOp>(
            symbols.lookup({scope, global.getSymNameAttr()})))
      global.erase();
}

/// Until July 2024 a sequence was a function of the device that held instructions.
static bool isSequenceFunction(func::FuncOp function) {
  if (!isa_and_nonnull<aie::DeviceOp>(function->getParentOp()) || function->getNumRegions() != 1 ||
      !function.getBody().hasOneBlock() || function.front().empty() || !function.getSymNameAttr())
    return false;
  Operation &last = function.front().back();
  return isa<func::ReturnOp>(last) && last.getNumOperands() == 0 &&
         function
             .walk([](Operation *op) {
               return op->getName().getStringRef().starts_with("aiex.npu.")
                          ? WalkResult::interrupt()
                          : WalkResult::advance();
             })
             .wasInterrupted();
}

static void replaceBySequence(func::FuncOp function) {
  OpBuilder builder(function);
  auto sequence = aie::RuntimeSequenceOp::create(builder, function.getLoc(), function.getSymName(),
                                                 TypeRange());
  sequence->setDiscardableAttrs(function->getDiscardableAttrDictionary());
  function.front().back().erase();
  sequence.getBody().takeBody(function.getBody());
  function.erase();
}

/// A buffer or a lock is static wherever it is declared, and passes look for them in the device.
static void hoistDeclarations(Operation *program) {
  const bool isCore = isa<aie::CoreOp>(program);
  program->walk([&](Operation *op) {
    auto buffer = dyn_cast<aie::BufferOp>(op);
    const bool isAllowed =
        buffer ? isCore || isa<aie::MemTileDmaOp>(program) || buffer.getInitialValueAttr()
               : isCore && isa<aie::LockOp>(op);
    Operation *tile =
        isAllowed && op->getNumOperands() == 1 ? op->getOperand(0).getDefiningOp() : nullptr;
    if (!isa_and_present<aie::TileOp, aie::LogicalTileOp>(tile))
      return;
    if (program->isProperAncestor(tile))
      tile->moveBefore(program);
    op->moveBefore(program);
  });
}

static bool isOurs(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  return dialect == "aie" || dialect == "aiex";
}

LogicalResult upgradeDesign(ModuleOp module) {
  // Inner ops come first, so a function's contents are known by the time it is judged.
  WalkResult resolved = module.walk([](Operation *op) {
    if (op->getName().getDialectNamespace() == kGenericDialect)
      return resolveGenericOp(op) ? WalkResult::advance() : WalkResult::interrupt();
    return WalkResult::advance();
  });
  if (resolved.wasInterrupted())
    return failure();
  llvm::SetVector<aie::DeviceOp> earlyDevices;
  module.walk([&](func::FuncOp function) {
    if (!isSequenceFunction(function))
      return;
    earlyDevices.insert(cast<aie::DeviceOp>(function->getParentOp()));
    replaceBySequence(function);
  });
  llvm::for_each(earlyDevices, upgradeByteOffsets);

  module.walk([](Operation *op) {
    if (isa<aie::CoreOp>(op) || isDmaProgram(op))
      hoistDeclarations(op);
  });

  Upgrader upgrader;
  module.walk([&](Operation *op) {
    if (isa<ModuleOp, aie::DeviceOp>(op))
      upgrader.enterScope(op);
  });
  // Instructions come last, since they look at the allocations and buffers that they name.
  for (auto step :
       {&Upgrader::upgradeStatic, &Upgrader::upgradeFifo, &Upgrader::upgradeInstruction}) {
    WalkResult walked = module.walk([&](Operation *op) {
      return isOurs(op) && failed((upgrader.*step)(op)) ? WalkResult::interrupt()
                                                        : WalkResult::advance();
    });
    if (walked.wasInterrupted())
      return failure();
  }
  return success();
}

} // namespace tessera
