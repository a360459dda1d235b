#include "CoreSlice.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace tessera {
namespace {

constexpr int64_t kMaxTrackedElements = 1 << 16;

bool isInProgram(Operation *op) {
  return op->getParentOfType<aie::CoreOp>() || op->getParentOfType<func::FuncOp>();
}

/// Whether cores reach the memref only by plain loads and stores, so that no view or kernel can
/// change it unseen. What a DMA writes becomes unknown as it arrives.
bool canTrack(Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  auto buffer = memref.getDefiningOp<aie::BufferOp>();
  Type element = type.getElementType();
  if (!type.hasStaticShape() || !type.getLayout().isIdentity() || !element.isIntOrIndex() ||
      type.getNumElements() > kMaxTrackedElements)
    return false;
  if (buffer ? !buffer.getAddress() || !coordOf(buffer.getTile()) ||
                   !llvm::is_contained({8, 16, 32, 64}, bitsOf(element))
             : !memref.getDefiningOp<memref::AllocaOp>())
    return false;
  return llvm::all_of(memref.getUsers(), [](Operation *user) {
    return isa<memref::LoadOp, memref::StoreOp>(user) || !isInProgram(user);
  });
}

bool hasUser(Value lock, bool releases) {
  return llvm::any_of(lock.getUsers(), [&](Operation *user) {
    auto use = dyn_cast<aie::UseLockOp>(user);
    return !use || use.isRelease() == releases;
  });
}

/// A descriptor whose locks have no other side anywhere in the IR.
bool hasOneSidedLocks(Operation *program) {
  for (const ChannelView &channel : channelsOf(program))
    for (BdView bd : channel.bds)
      if (bd.acquire && bd.release && !hasUser(bd.acquire.getLock(), true) &&
          !hasUser(bd.release.getLock(), false))
        return true;
  return false;
}

bool connectsCore(aie::SwitchboxOp box) {
  return llvm::any_of(box.getConnections().getOps(), [](Operation &op) {
    if (auto connect = dyn_cast<aie::ConnectOp>(op))
      return connect.getSourceBundle() == Bundle::Core || connect.getDestBundle() == Bundle::Core;
    if (auto master = dyn_cast<aie::MasterSetOp>(op))
      return master.getDestBundle() == Bundle::Core;
    auto rules = dyn_cast<aie::PacketRulesOp>(op);
    return rules && rules.getSourceBundle() == Bundle::Core;
  });
}

bool usesCascade(Operation *core) {
  return core
      ->walk([](Operation *op) {
        return isa<aie::GetCascadeOp, aie::PutCascadeOp>(op) ? WalkResult::interrupt()
                                                             : WalkResult::advance();
      })
      .wasInterrupted();
}

} // namespace

std::string hiddenWorkOf(aie::CoreOp core) {
  for (Operation *user : core.getTile().getUsers()) {
    if (auto box = dyn_cast<aie::SwitchboxOp>(user); box && connectsCore(box))
      return "has a stream, which its kernels may use";
    if (isDmaProgram(user) && hasOneSidedLocks(user))
      return "leaves the locks of a channel to its kernels, or never uses them";
    if (isa<aie::ConfigureCascadeOp>(user) && !usesCascade(core) &&
        usesCascade(core->getParentOp()))
      return "has a cascade, which its kernels may use";
  }
  return "";
}

CoreSlice::CoreSlice(aie::DeviceOp device) {
  for (Operation *scope : {device->getParentOp(), device.getOperation()})
    for (auto function : scope->getRegion(0).getOps<func::FuncOp>())
      functions[function.getSymNameAttr()] = function;
  SmallVector<Operation *> seeds;
  SetVector<Operation *> programs;
  programs.insert_range(device.getOps<aie::CoreOp>());
  for (size_t next = 0; next < programs.size(); ++next)
    programs[next]->walk([&](Operation *op) {
      auto call = dyn_cast<func::CallOp>(op);
      if (func::FuncOp callee = call ? bodyOf(call) : nullptr) {
        callers[callee].push_back(call);
        programs.insert(callee);
      } else if (call || op->getDialect() == device->getDialect() || op->getNumSuccessors() ||
                 isa<scf::WhileOp>(op)) {
        seeds.push_back(op);
      }
    });
  for (Operation *op : seeds)
    seed(op);
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    if (auto result = dyn_cast<OpResult>(value))
      addSources(result);
    else
      addSources(cast<BlockArgument>(value));
  }
}

func::FuncOp CoreSlice::bodyOf(func::CallOp call) const {
  func::FuncOp function = functions.lookup(call.getCalleeAttr().getAttr());
  return function && !function.isExternal() ? function : nullptr;
}

bool CoreSlice::synchronises(func::CallOp call) const {
  const StringRef name = call.getCallee();
  const auto mentions = [&](StringRef part) { return name.contains(part); };
  constexpr StringLiteral kParts[] = {"acquire", "release", "put.", "get.ss", "mcd", "scd", ".tm"};
  if (name.starts_with("llvm.aie") && llvm::any_of(kParts, mentions))
    return true;
  return llvm::any_of(call.getOperands(), [](Value operand) {
    while (auto cast = operand.getDefiningOp<CastOpInterface>())
      operand = cast->getOperand(0);
    return operand.getDefiningOp<aie::LockOp>() != nullptr;
  });
}

void CoreSlice::seed(Operation *op) {
  if (auto call = dyn_cast<func::CallOp>(op)) {
    if (synchronises(call))
      addEffect(op);
  } else if (isa<scf::WhileOp>(op) || op->getNumSuccessors()) {
    // Such a loop may poll a buffer, which is a wait too.
    add(op);
  } else if (isa<aie::UseLockOp, aie::PutStreamOp, aie::GetStreamOp, aie::PutCascadeOp,
                 aie::GetCascadeOp, aie::EventOp>(op)) {
    addEffect(op);
    if (isa<aie::UseLockOp>(op))
      add(op->getOperands());
  }
}

void CoreSlice::addEffect(Operation *op) {
  add(op);
  for (; !isa<aie::DeviceOp, ModuleOp>(op) && effects.insert(op).second; op = op->getParentOp())
    for (func::CallOp call : callers.lookup(op))
      addEffect(call);
}

void CoreSlice::add(Operation *op) {
  for (; !isa<aie::DeviceOp, ModuleOp>(op) && ops.insert(op).second; op = op->getParentOp())
    addControl(op);
}

void CoreSlice::add(Value value) {
  if (value.getType().isIntOrIndex() && values.insert(value).second)
    pending.push_back(value);
}

void CoreSlice::add(ValueRange range) {
  for (Value value : range)
    add(value);
}

void CoreSlice::addControl(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    add(ValueRange{loop.getLowerBound(), loop.getUpperBound(), loop.getStep()});
  else if (auto loop = dyn_cast<scf::WhileOp>(op))
    add(loop.getConditionOp().getCondition());
  else if (isa<scf::IfOp, scf::IndexSwitchOp, cf::CondBranchOp, cf::SwitchOp>(op))
    add(op->getOperand(0));
  else if (isa<func::FuncOp>(op))
    for (func::CallOp call : callers.lookup(op))
      add(call.getOperation());
}

void CoreSlice::addReturned(Region &region, unsigned number) {
  for (Block &block : region)
    if (Operation *last = block.getTerminator(); !last->getNumSuccessors())
      add(last->getOperand(number));
}

bool CoreSlice::track(Value memref) {
  const auto [entry, isNew] = tracked.try_emplace(memref, false);
  if (!isNew || !canTrack(memref))
    return entry->second;
  entry->second = true;
  for (Operation *user : memref.getUsers())
    if (isa<memref::StoreOp>(user)) {
      addEffect(user);
      add(user->getOperands());
    }
  return true;
}

void CoreSlice::addSources(OpResult result) {
  Operation *op = result.getOwner();
  const unsigned number = result.getResultNumber();
  if (auto load = dyn_cast<memref::LoadOp>(op)) {
    if (!track(load.getMemRef()))
      return;
    add(load.getIndices());
  } else if (auto call = dyn_cast<func::CallOp>(op)) {
    func::FuncOp callee = bodyOf(call);
    if (!callee)
      return;
    addReturned(callee.getBody(), number);
  } else if (auto loop = dyn_cast<scf::ForOp>(op)) {
    add(loop.getRegionIterArg(number));
  } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    add(loop.getConditionOp().getArgs()[number]);
  } else if (isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp>(op)) {
    for (Region &region : op->getRegions())
      addReturned(region, number);
  } else if (op->getNumRegions() == 0 && !op->hasTrait<OpTrait::ConstantLike>() &&
             llvm::is_contained({"arith", "index"}, op->getName().getDialectNamespace())) {
    add(op->getOperands());
  } else {
    return;
  }
  add(op);
}

void CoreSlice::addSources(BlockArgument argument) {
  Block *block = argument.getOwner();
  Operation *owner = block->getParentOp();
  const unsigned number = argument.getArgNumber();
  if (!block->isEntryBlock()) {
    for (BlockOperand &edge : block->getUses())
      if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
        if (Value passed = branch.getSuccessorOperands(edge.getOperandNumber())[number])
          add(passed);
  } else if (auto loop = dyn_cast<scf::ForOp>(owner); loop && number > 0) {
    add(loop.getInitArgs()[number - 1]);
    addReturned(loop.getRegion(), number - 1);
  } else if (auto loop = dyn_cast<scf::WhileOp>(owner); loop && block == loop.getBeforeBody()) {
    add(loop.getInits()[number]);
    addReturned(loop.getAfter(), number);
  } else if (loop) {
    add(loop.getConditionOp().getArgs()[number]);
  } else {
    for (func::CallOp call : callers.lookup(owner))
      add(call.getOperand(number));
  }
}

} // namespace tessera
