#include "Importer.h"

#include "tessera/Dialect/FifoOps.h"
#include "tessera/Dialect/Marks.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace tessera::sequence {

LogicalResult Importer::adopt(Operation *op, aie::DeviceOp source) {
  if (source == target)
    return success();
  return failure(op->walk([&](Operation *inner) {
                     return WalkResult(success(succeeded(adoptValues(inner, source)) &&
                                               succeeded(adoptSymbols(inner, source))));
                   }).wasInterrupted());
}

LogicalResult Importer::adoptValues(Operation *op, aie::DeviceOp source) {
  for (OpOperand &operand : op->getOpOperands()) {
    auto result = dyn_cast<OpResult>(operand.get());
    if (!result || result.getOwner()->getParentOp() != source)
      continue;
    FailureOr<Operation *> copy = import(result.getOwner(), op);
    if (failed(copy))
      return failure();
    operand.set((*copy)->getResult(result.getResultNumber()));
  }
  return success();
}

LogicalResult Importer::adoptSymbols(Operation *op, aie::DeviceOp source) {
  // These name devices, which the whole module shares.
  if (isa<aiex::LoadPdiOp, aiex::WriteConfigOp, aiex::WriteTeardownOp>(op))
    return success();
  SymbolTable &table = symbols.getSymbolTable(source);
  for (NamedAttribute attribute : op->getAttrDictionary()) {
    auto reference = dyn_cast<FlatSymbolRefAttr>(attribute.getValue());
    if (!reference)
      continue;
    // The body of a `configure` may name a fifo of the other device, which is lowered by now.
    Operation *declaration = table.lookup(reference.getAttr());
    if (!declaration)
      declaration = table.lookup((reference.getValue() + "_shim_alloc").str());
    if (!declaration)
      continue;
    FailureOr<Operation *> copy = import(declaration, op);
    if (failed(copy))
      return failure();
    op->setAttr(attribute.getName(), FlatSymbolRefAttr::get(SymbolTable::getSymbolName(*copy)));
  }
  return success();
}

FailureOr<Operation *> Importer::import(Operation *declaration, Operation *user) {
  if (Operation *known = copies.lookup(declaration))
    return known;
  if (auto tile = dyn_cast<aie::TileOp>(declaration))
    return importTile(tile, user);
  auto source = cast<aie::DeviceOp>(declaration->getParentOp());
  auto buffer = dyn_cast<aie::BufferOp>(declaration);
  if ((buffer && !buffer.getAddress()) ||
      !isa<aie::BufferOp, aie::LockOp, aie::ShimDmaAllocationOp, aie::ObjectFifoRearmBindingOp,
           aie::BdChainOp, memref::GlobalOp, arith::ConstantOp>(declaration)) {
    InFlightDiagnostic diagnostic =
        user->emitOpError() << "moves into @" << target.getSymName() << ", but the '"
                            << declaration->getName() << "' that it uses cannot follow; fifos must "
                            << "be lowered, tiles placed and buffers given addresses first";
    diagnostic.attachNote(declaration->getLoc()) << "it is declared here";
    return diagnostic;
  }

  // Everything goes before the first sequence, and after what it uses itself.
  Operation *copy = declaration->clone();
  copies[declaration] = copy;
  LogicalResult adopted = adopt(copy, source);
  if (copy->hasAttr(SymbolTable::getSymbolAttrName()))
    symbols.getSymbolTable(target).insert(copy, firstSequence->getIterator());
  else
    OpBuilder(firstSequence).insert(copy);
  if (auto lock = dyn_cast<aie::LockOp>(copy))
    lock.removeInitAttr();
  if (auto storage = dyn_cast<aie::BufferOp>(copy))
    storage.removeInitialValueAttr();
  if (failed(adopted))
    return failure();
  return copy;
}

FailureOr<Operation *> Importer::importTile(aie::TileOp tile, Operation *user) {
  aie::TileOp own = tiles.getOrCreate(tile.getCoord(), tile.getLoc());
  if (aie::PacketInfoAttr id = tile.getControllerIdAttr()) {
    if (own.getControllerIdAttr() && own.getControllerIdAttr() != id) {
      InFlightDiagnostic diagnostic =
          user->emitOpError() << "uses tile " << tile.getCoord() << " with controller id " << id
                              << ", but in @" << target.getSymName() << " that tile has "
                              << own.getControllerIdAttr() << "; give it one id in all devices";
      diagnostic.attachNote(own.getLoc()) << "the other id is given here";
      return diagnostic;
    }
    own.setControllerIdAttr(id);
  }

  auto source = cast<aie::DeviceOp>(tile->getParentOp());
  auto [known, isNew] = staticBds.try_emplace(source);
  if (isNew)
    known->second = staticDescriptorsOf(source);
  BdSet bds = known->second.lookup(tile.getCoord());
  if (auto earlier = own->getAttrOfType<IntegerAttr>(kImportedBdsAttr))
    bds |= BdSet(earlier.getInt());
  if (bds.any())
    own->setAttr(kImportedBdsAttr,
                 Builder(own).getI64IntegerAttr(static_cast<int64_t>(bds.to_ullong())));
  return copies[tile] = own;
}

} // namespace tessera::sequence
