// The rules of StructureOps.td.
#include "Checks.h"
#include "References.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Dialect/SequenceOps.h"

using namespace mlir;

namespace tessera::aie {

LogicalResult DeviceOp::verify() {
  if (!Device::withEnumValue(getDevice()))
    return emitOpError() << "has the unknown device number " << getDevice()
                         << "; 'tessera devices' lists the devices";
  return success();
}

LogicalResult DeviceOp::verifyRegions() {
  llvm::DenseMap<TileCoord, CoreOp> cores;
  for (auto core : getOps<CoreOp>()) {
    std::optional<TileCoord> tile = coordOf(core.getTile());
    if (!tile)
      continue;
    auto [first, isNew] = cores.try_emplace(*tile, core);
    if (!isNew)
      return (core.emitOpError() << "is a second core on tile " << *tile)
                 .attachNote(first->second.getLoc())
             << "the first is here";
  }
  return verifyReferences(*this);
}

static Check checkAllocationScheme(Operation *op, TileKind kind, std::optional<StringRef> scheme) {
  if (scheme && isShim(kind))
    return op->emitOpError() << "has an allocation_scheme, but a shim has no memory to allocate";
  return success();
}

LogicalResult TileOp::verify() {
  if (checkCoord(*this, getCoord()) || checkHasPacketId(*this, getControllerIdAttr()) ||
      checkPacket(*this, getControllerIdAttr()))
    return failure();
  auto boxes = llvm::make_filter_range(getResult().getUsers(), llvm::IsaPred<SwitchboxOp>);
  if (llvm::hasNItemsOrMore(boxes, 2))
    return (*boxes.begin())->emitOpError()
           << "is a second switchbox on tile " << getCoord() << "; merge the two";
  return checkAllocationScheme(*this, deviceOf(*this).kindOf(getCoord()), getAllocationScheme());
}

LogicalResult LogicalTileOp::verify() {
  const Device &device = deviceOf(*this);
  if (checkRange(*this, "the column", getCol().value_or(0), 0, device.cols - 1) ||
      checkRange(*this, "the row", getRow().value_or(0), 0, device.rows - 1))
    return failure();
  if (device.tilesOfKind(getTileType()).empty())
    return emitOpError() << "asks for a " << nameOf(getTileType()) << ", but " << device.name
                         << " has none";
  if (getCol() && getRow()) {
    TileCoord tile{*getCol(), *getRow()};
    if (device.kindOf(tile) != getTileType())
      return emitOpError() << "asks for a " << nameOf(getTileType()) << ", but " << tile << " is a "
                           << nameOf(device.kindOf(tile));
  }
  return checkAllocationScheme(*this, getTileType(), getAllocationScheme());
}

/// The core, DMA program or task that `op` is part of. Its tile is operand 0.
static Operation *agentOf(Operation *op) {
  for (op = op->getParentOp(); op; op = op->getParentOp())
    if (isa<CoreOp, aiex::DmaConfigureTaskOp>(op) || isDmaProgram(op))
      return op->getNumOperands() != 0 ? op : nullptr;
  return nullptr;
}

/// Every core and DMA that uses the result of a buffer or lock can reach its tile.
static Check checkUsersInReach(Operation *op) {
  std::optional<TileCoord> owner = coordOf(op->getOperand(0));
  if (!owner)
    return success();
  const Device &device = deviceOf(op);
  for (Operation *user : op->getUsers()) {
    Operation *agent = agentOf(user);
    std::optional<TileCoord> tile = agent ? coordOf(agent->getOperand(0)) : std::nullopt;
    if (!tile || tile == owner || (isa<aiex::DmaConfigureTaskOp>(agent) && isa<LockOp>(op)))
      continue;
    bool isCore = isa<CoreOp>(agent);
    if (isCore ? device.coreWindow(*tile, *owner) : device.dmaWindow(*tile, *owner))
      continue;
    return (user->emitOpError() << "uses a " << op->getName().stripDialect() << " of tile "
                                << *owner << ", which the " << (isCore ? "core" : "DMA")
                                << " of tile " << *tile << " cannot reach")
               .attachNote(op->getLoc())
           << "declared here";
  }
  return success();
}

LogicalResult BufferOp::verify() {
  if (checkTile(*this, getTile(), {TileKind::Core, TileKind::Mem}))
    return failure();
  std::optional<int64_t> bytes = bytesOf(getType());
  if (!bytes)
    return emitOpError() << "needs a static size that fits 64 bits, but has type " << getType();
  if (ElementsAttr value = getInitialValueAttr();
      value && (value.getNumElements() != getType().getNumElements() ||
                bitsOf(value.getElementType()) != elementBits(getType())))
    return emitOpError() << "has type " << getType() << ", but an initial value of type "
                         << Type(value.getType());
  return checkUsersInReach(*this);
}

LogicalResult LockOp::verify() {
  return failure(checkTile(*this, getTile()) ||
                 checkRange(*this, "the id of a lock on " + describeTile(getTile()),
                            getLockID().value_or(0), 0,
                            deviceOf(*this).spec(*kindOf(getTile())).locks - 1) ||
                 checkUsersInReach(*this));
}

LogicalResult UseLockOp::verify() {
  if (deviceOf(*this).isAie1() && getAction() == LockAction::AcquireGreaterEqual)
    return emitOpError()
           << "uses AcquireGreaterEqual, but an AIE1 lock only has Acquire and Release";
  if (!isRelease() && getBlocking() == LockBlocking::NonBlocking)
    return emitOpError() << "is NonBlocking, but an acquire always waits; remove that word";
  if (!isRelease() && !getAcqEn() && (*this)->getBlock()->getOps<DmaBdOp>().empty())
    return emitOpError() << "has acq_en = false, which only the acquire of an aie.dma_bd can have; "
                            "remove the op instead";
  for (Operation *parent = (*this)->getParentOp(); parent; parent = parent->getParentOp()) {
    if (isDmaProgram(parent) && !constantOf(getValue()))
      return emitOpError() << "needs a constant value in a DMA program";
    if (isDmaProgram(parent) ||
        isa<CoreOp, func::FuncOp, BdChainOp, aiex::DmaConfigureTaskOp, aiex::DmaConfigureTaskForOp>(
            parent))
      return success();
  }
  return emitOpError() << "must be inside a core, a function, a DMA program or a task";
}

static Check checkStack(CoreOp core) {
  const TileSpec &tile = deviceOf(core).spec(TileKind::Core);
  int size = core.getStackSize().value_or(kDefaultStackBytes);
  if (size >= tile.memoryBytes)
    return core.emitOpError() << "has a stack of " << size
                              << " bytes, which leaves nothing of the tile's " << tile.memoryBytes;
  return failure(
      checkRange(core, "stack_bank", core.getStackBank().value_or(0), 0, tile.banks - 1) ||
      checkRange(core, "the address of a stack of " + Twine(size) + " bytes",
                 core.getStackAddress().value_or(0), 0, tile.memoryBytes - size));
}

static Check checkLinkedFiles(CoreOp core) {
  if (core.getLinkWithAttr() && (core.getLinkFilesAttr() || core.getLinkMergeFilesAttr()))
    return core.emitOpError()
           << "has both link_with and a list of files; add the file to link_files";
  if (!core.getLinkFilesAttr() || !core.getLinkMergeFilesAttr())
    return success();
  llvm::DenseSet<Attribute> linked(llvm::from_range, core.getLinkFilesAttr());
  for (Attribute file : core.getLinkMergeFilesAttr())
    if (linked.contains(file))
      return core.emitOpError() << "lists " << file << " in both link_files and link_merge_files";
  return success();
}

LogicalResult CoreOp::verify() {
  if (getElfFileAttr() && !isEmpty())
    return emitOpError() << "has both an elf_file and a body";
  return failure(checkTile(*this, getTile(), TileKind::Core) || checkStack(*this) ||
                 checkLinkedFiles(*this));
}

static LogicalResult checkCascadeWidth(Operation *op, Type type) {
  const Device &device = deviceOf(op);
  if (bitsOf(type) == device.archSpec().cascadeBits)
    return success();
  return op->emitOpError() << "moves " << type << " of " << bitsOf(type)
                           << " bits, but the cascade of " << device.name << " is "
                           << device.archSpec().cascadeBits << " bits wide";
}

LogicalResult GetCascadeOp::verify() { return checkCascadeWidth(*this, getType()); }

LogicalResult PutCascadeOp::verify() {
  return checkCascadeWidth(*this, getCascadeValue().getType());
}

} // namespace tessera::aie
