#include "Tasks.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace tessera::sequence {
namespace {

/// The values that flow into a loop's or a branch's own value. Empty for any other.
SmallVector<Value, 2> sourcesOf(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    auto loop = dyn_cast<scf::ForOp>(argument.getOwner()->getParentOp());
    if (!loop || argument == loop.getInductionVar())
      return {};
    value = loop.getTiedLoopResult(argument);
  }
  unsigned index = cast<OpResult>(value).getResultNumber();
  if (auto loop = value.getDefiningOp<scf::ForOp>())
    return {loop.getInitArgs()[index], loop.getYieldedValues()[index]};
  if (auto branch = value.getDefiningOp<scf::IfOp>())
    return {branch.thenYield().getOperand(index), branch.elseYield().getOperand(index)};
  return {};
}

/// The ops of one kind that a value may come from, through loops and branches. Empty if it may come
/// from anything else.
template <typename Op>
SmallVector<Op> opsBehind(Value value) {
  SmallVector<Op> ops;
  llvm::SmallSetVector<Value, 8> reached;
  reached.insert(value);
  for (size_t index = 0; index < reached.size(); ++index) {
    if (auto op = reached[index].getDefiningOp<Op>()) {
      ops.push_back(op);
      continue;
    }
    SmallVector<Value, 2> sources = sourcesOf(reached[index]);
    if (sources.empty())
      return {};
    reached.insert_range(sources);
  }
  return ops;
}

/// The descriptor that a channel runs on reaching `block`.
aie::DmaBdOp descriptorFrom(Block *block) {
  for (SmallPtrSet<Block *, 4> seen; block && seen.insert(block).second;) {
    if (auto descriptors = block->getOps<aie::DmaBdOp>(); !descriptors.empty())
      return *descriptors.begin();
    block = block->getNumSuccessors() ? block->getSuccessor(0) : nullptr;
  }
  return nullptr;
}

/// Null if neither the descriptor nor its task gives its id as a value.
Value idValueOf(aie::DmaBdOp descriptor) {
  if (Value id = descriptor.getBdIdVal())
    return id;
  auto task = descriptor->getParentOfType<aiex::DmaConfigureTaskOp>();
  if (task && task.getBdIdVal() && descriptor == firstDescriptorOf(task))
    return task.getBdIdVal();
  return {};
}

} // namespace

FailureOr<Endpoint> endpointOf(SequenceBuilder &builder, aiex::DmaConfigureTaskOp task) {
  return builder.endpointOf(task.getTile(), task.getDmaChannel());
}

SmallVector<aie::DmaBdOp> descriptorsOf(aiex::DmaConfigureTaskOp task) {
  return llvm::to_vector(task->getRegion(0).getOps<aie::DmaBdOp>());
}

aie::DmaBdOp firstDescriptorOf(aiex::DmaConfigureTaskOp task) {
  return task.getBody().empty() ? nullptr : descriptorFrom(&task.getBody().front());
}

aie::DmaBdOp descriptorAfter(aie::DmaBdOp descriptor) {
  Block *block = descriptor->getBlock();
  return block->getNumSuccessors() ? descriptorFrom(block->getSuccessor(0)) : nullptr;
}

std::optional<Scalar> idOf(SequenceBuilder &builder, aie::DmaBdOp descriptor) {
  if (Value id = idValueOf(descriptor))
    return builder.scalar(id);
  if (descriptor.getBdId())
    return Scalar(*descriptor.getBdId());
  return std::nullopt;
}

SmallVector<aiex::DmaConfigureTaskOp> tasksBehind(Value handle) {
  return opsBehind<aiex::DmaConfigureTaskOp>(handle);
}

Value authorsRuntimeIdOf(aie::DmaBdOp descriptor) {
  Value id = idValueOf(descriptor);
  return id && !constantOf(id) && opsBehind<aiex::DmaBdPoolPopOp>(id).empty() ? id : Value();
}

FailureOr<aiex::DmaConfigureTaskOp> taskBehind(SequenceBuilder &builder, Value handle) {
  SmallVector<aiex::DmaConfigureTaskOp> tasks = tasksBehind(handle);
  if (tasks.empty() && handle.getDefiningOp<aiex::DmaConfigureTaskForOp>())
    return builder.error() << "uses a task whose channel is still a symbol; run "
                              "--aie-substitute-shim-dma-allocations first";
  if (tasks.empty())
    return builder.error() << "uses a value that is not a configured task on every path";
  auto traitsOf = [](aiex::DmaConfigureTaskOp task) {
    return std::tuple(coordOf(task.getTile()), task.getDirection(), task.getChannel(),
                      task.getIssueToken(), descriptorsOf(task).size());
  };
  for (aiex::DmaConfigureTaskOp other : llvm::drop_begin(tasks)) {
    if (traitsOf(other) == traitsOf(tasks.front()))
      continue;
    InFlightDiagnostic diagnostic =
        builder.error() << "uses a handle whose tasks differ in channel, issue_token or number of "
                           "descriptors; carry each kind of task in a value of its own";
    diagnostic.attachNote(tasks.front().getLoc()) << "it may be this task";
    diagnostic.attachNote(other.getLoc()) << "or this one";
    return diagnostic;
  }
  return tasks.front();
}

bool mayLoop(aiex::DmaConfigureTaskOp task) {
  SmallPtrSet<Operation *, 4> seen;
  for (aie::DmaBdOp descriptor = firstDescriptorOf(task); descriptor;) {
    aie::DmaBdOp next = descriptorAfter(descriptor);
    if (!seen.insert(descriptor).second || (!next && descriptor.getNextBdId()))
      return true;
    descriptor = next;
  }
  return task.getOutOfOrder();
}

bool issuesToken(aiex::DmaStartTaskOp start, aiex::DmaConfigureTaskOp task) {
  return task.getIssueToken() && !start.getNoToken();
}

LogicalResult lowerStart(SequenceBuilder &builder, aiex::DmaStartTaskOp start,
                         aiex::DmaConfigureTaskOp task, Scalar firstBd) {
  FailureOr<Endpoint> endpoint = endpointOf(builder, task);
  if (failed(endpoint))
    return failure();
  if (start.getRepeatParameter())
    return builder.error() << "names a scratchpad parameter that has no slot; run "
                              "--aie-lower-scratchpad-parameters first";
  Scalar repeat;
  if (Value count = start.getRepeatCountVal()) {
    repeat = builder.scalar(count);
  } else if (start.getRepeatCount()) {
    repeat = *start.getRepeatCount();
  } else if (!start.getRepeatStateTableIdx()) {
    bool isDirect = start.getTask().getDefiningOp() == task;
    if (!isDirect &&
        llvm::any_of(tasksBehind(start.getTask()), [&](aiex::DmaConfigureTaskOp other) {
          return other.getRepeatCountVal() || other.getRepeatCount() != task.getRepeatCount();
        }))
      return builder.error()
             << "starts a handle whose tasks may differ in their repeat count; give "
                "the count on the start";
    repeat = task.getRepeatCountVal() ? builder.scalar(task.getRepeatCountVal())
                                      : Scalar(task.getRepeatCount());
  }
  FailureOr<aiex::PushQueueOp> push =
      builder.push(*endpoint, firstBd, repeat, issuesToken(start, task));
  if (failed(push))
    return failure();
  push->setRepeatStateTableIdx(start.getRepeatStateTableIdx());
  return success();
}

bool needsPool(aie::RuntimeSequenceOp sequence) {
  bool takesIds = false, leavesIds = false;
  WalkResult found = sequence->walk([&](Operation *op) {
    takesIds |= isa<aiex::DmaBdPoolPopOp>(op);
    if (auto descriptor = dyn_cast<aie::DmaBdOp>(op))
      leavesIds |= !descriptor.getBdId() && !idValueOf(descriptor);
    bool concernsTasks = isa<aiex::DmaConfigureTaskOp, aiex::DmaStartTaskOp, aiex::DmaAwaitTaskOp,
                             aiex::DmaFreeTaskOp>(op);
    bool isCarried = isa<scf::YieldOp>(op) && llvm::any_of(op->getOperands(), [](Value value) {
                       return !tasksBehind(value).empty();
                     });
    bool isNested = concernsTasks && isa<scf::SCFDialect>(op->getParentOp()->getDialect());
    return isNested || isCarried ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found.wasInterrupted() || (takesIds && leavesIds);
}

void addDescriptor(BdsByTile &bds, std::optional<TileCoord> tile, uint64_t id) {
  if (tile && id < BdSet().size())
    bds[*tile].set(id);
}

BdsByTile staticDescriptorsOf(aie::DeviceOp device) {
  BdsByTile bds;
  for (Operation &op : device.getOps()) {
    if (auto tile = dyn_cast<aie::TileOp>(op)) {
      if (auto imported = tile->getAttrOfType<IntegerAttr>(kImportedBdsAttr))
        bds[tile.getCoord()] |= BdSet(imported.getInt());
    } else if (isDmaProgram(&op)) {
      op.walk([&](aie::DmaBdOp descriptor) {
        if (descriptor.getBdId())
          addDescriptor(bds, coordOf(op.getOperand(0)), *descriptor.getBdId());
      });
    }
  }
  return bds;
}

void LoadedDescriptors::add(BdsByTile &bds, aiex::LoadPdiOp load) {
  FlatSymbolRefAttr name = load.getDeviceRefAttr();
  if (!name)
    return;
  auto [known, isNew] = byDevice.try_emplace(name);
  if (isNew)
    if (auto device = dyn_cast_if_present<aie::DeviceOp>(
            SymbolTable::lookupSymbolIn(load->getParentOfType<ModuleOp>(), name)))
      known->second = staticDescriptorsOf(device);
  for (auto [tile, loaded] : known->second)
    bds[tile] |= loaded;
}

void addPacketDescriptors(BdsByTile &bds, aie::RuntimeSequenceOp sequence) {
  const Device &device = deviceOf(sequence);
  for (auto packet : sequence.getOps<aiex::ControlPacketOp>())
    addDescriptor(bds, TileCoord(device.splitAddress(packet.getAddress()).tile.col, 0), 0);
}

std::optional<DescriptorId> descriptorNamedBy(SequenceBuilder &builder, Operation *op) {
  if (auto write = dyn_cast<aiex::WriteBdOp>(op))
    return DescriptorId(TileCoord(write.getColumn(), write.getRow()), write.getBdId());
  if (auto copy = dyn_cast<aiex::DmaMemcpyNdOp>(op)) {
    auto allocation = builder.symbols().lookup<aie::ShimDmaAllocationOp>(copy.getMetadata());
    std::optional<TileCoord> tile = allocation ? coordOf(allocation.getTile()) : std::nullopt;
    if (tile && static_cast<uint64_t>(copy.getId()) < BdSet().size())
      return DescriptorId(*tile, copy.getId());
  }
  if (isa<aiex::BlockWriteOp, aiex::BlockWriteValuesOp>(op) && !builder.device.isAie1())
    if (std::optional<AddressRole> role = registerOf(builder.device, op);
        role && role->kind == AddressRole::Descriptor)
      return DescriptorId(role->tile, role->descriptor);
  return std::nullopt;
}

void addConstantDescriptors(BdsByTile &bds, aie::RuntimeSequenceOp sequence) {
  sequence->walk([&](aiex::DmaConfigureTaskOp task) {
    for (aie::DmaBdOp descriptor : task->getRegion(0).getOps<aie::DmaBdOp>())
      if (Value id = idValueOf(descriptor))
        addDescriptor(bds, coordOf(task.getTile()), constantOf(id).value_or(-1));
  });
}

BdsByTile namedDescriptorsOf(SequenceBuilder &builder, aie::RuntimeSequenceOp sequence) {
  BdsByTile bds;
  addConstantDescriptors(bds, sequence);
  sequence->walk([&](Operation *op) {
    if (std::optional<DescriptorId> named = descriptorNamedBy(builder, op))
      addDescriptor(bds, named->first, named->second);
  });
  return bds;
}

} // namespace tessera::sequence
