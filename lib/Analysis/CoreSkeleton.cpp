#include "tessera/Analysis/CoreSkeleton.h"

#include "SkeletonArithmetic.h"
#include "tessera/Analysis/SourcePlace.h"
#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {
using check::kUnknown;
using check::Opcode;

/// Functions are inlined, so a deep tree of calls must end somewhere.
constexpr size_t kMaxSkeletonSteps = 1 << 20;
constexpr size_t kMaxCallDepth = 64;

class SkeletonBuilder {
public:
  SkeletonBuilder(aie::CoreOp core, const CoreSlice &slice)
      : core(core), slice(slice), device(deviceOf(core)), tile(*coordOf(core.getTile())) {}

  check::Skeleton build() {
    if (core.getElfFile() && core.isEmpty())
      giveUp(core, "has only machine code");
    addRegion(core->getRegion(0), {});
    emit({Opcode::Halt});
    for (check::Step &step : skeleton.steps) {
      if (step.opcode == Opcode::Jump || step.opcode == Opcode::JumpUnless)
        step.b = labels[step.b];
      if (step.opcode == Opcode::JumpUnless)
        step.c = labels[step.c];
    }
    if (std::string reason = skeleton.callsKernels ? hiddenWorkOf(core) : ""; !reason.empty()) {
      skeleton.steps.clear();
      giveUp(core, reason);
    }
    return std::move(skeleton);
  }

private:
  using Label = uint32_t;
  using Register = check::Register;

  // Registers and steps.

  Register newRegister(check::Number initial = {}) {
    skeleton.registers.push_back(initial);
    return skeleton.registers.size() - 1;
  }

  check::Number initialValueOf(Value value) const {
    auto lock = value.getDefiningOp<aie::LockOp>();
    if (!lock)
      return constantOf(value);
    const std::optional<TileCoord> owner = coordOf(lock.getTile());
    const std::optional<Window> window = owner ? device.coreWindow(tile, *owner) : std::nullopt;
    return window && lock.getLockID() ? check::Number(window->lockBase + *lock.getLockID())
                                      : std::nullopt;
  }

  Register registerOf(Value value) {
    if (!value.getType().isIntOrIndex() || bitsOf(value.getType()) > 64)
      return kUnknown;
    auto [entry, isNew] = registers.try_emplace(value);
    if (isNew)
      entry->second = newRegister(initialValueOf(value));
    return entry->second;
  }

  /// What is computed from constants outside the core is computed again where it is used.
  Register read(Value value) {
    if (Operation *op = value.getDefiningOp();
        op && op->getParentOp() == core->getParentOp() && slice.needs(op))
      addComputation(op);
    return registerOf(value);
  }

  void emit(check::Step step, Operation *origin = nullptr) {
    if (step.opcode >= Opcode::Jump)
      spend();
    if (origin) {
      step.place = skeleton.places.size();
      skeleton.places.push_back(placeOf(origin->getLoc()));
    }
    skeleton.steps.push_back(step);
  }

  void spend() {
    if (!unspent.cycles && !unspent.kernelCalls)
      return;
    skeleton.callsKernels |= unspent.kernelCalls > 0;
    skeleton.steps.push_back({Opcode::Spend, 64, kUnknown, newRegister(unspent.cycles),
                              newRegister(unspent.kernelCalls)});
    unspent = {};
  }

  Register compute(Opcode opcode, Register a, Register b, uint8_t bits = 64) {
    const Register result = newRegister();
    emit({opcode, bits, result, a, b});
    return result;
  }

  void giveUp(Operation *op, const Twine &reason) {
    emit({Opcode::GiveUp, 64, kUnknown, 0, 0, static_cast<uint32_t>(skeleton.reasons.size())}, op);
    skeleton.reasons.push_back(reason.str());
  }

  /// All at once, as block arguments are.
  void assign(ValueRange targets, ValueRange sources) {
    SmallVector<std::pair<Register, Register>> moves;
    for (auto [target, source] : llvm::zip(targets, sources))
      if (slice.needs(target) && registerOf(target) != kUnknown)
        moves.emplace_back(registerOf(target), compute(Opcode::Copy, read(source), kUnknown));
    for (auto [target, source] : moves)
      emit({Opcode::Copy, 64, target, source});
  }

  Label newLabel() {
    labels.push_back(0);
    return labels.size() - 1;
  }
  Label place(Label label) {
    spend();
    labels[label] = skeleton.steps.size();
    return label;
  }
  void jump(Label label) { emit({Opcode::Jump, 64, kUnknown, 0, label}); }
  void jumpUnless(Register condition, Label label, Operation *op, Label ifUnknown = 0) {
    emit({Opcode::JumpUnless, 64, kUnknown, condition, label, ifUnknown}, op);
  }

  // Control flow.

  void addRegion(Region &region, ValueRange results) {
    DenseMap<Block *, Label> starts;
    for (Block &block : region)
      starts[&block] = newLabel();
    const Label end = newLabel();
    for (Block &block : region) {
      place(starts[&block]);
      for (Operation &op : block.without_terminator())
        add(&op);
      Operation *last = &block.back();
      if (last->getNumSuccessors()) {
        addBranch(last, starts);
        continue;
      }
      if (!isa<scf::ConditionOp>(last))
        assign(results, last->getOperands());
      if (&block != &region.back())
        jump(end);
    }
    place(end);
  }

  void addBranch(Operation *op, const DenseMap<Block *, Label> &starts) {
    if (!isa<cf::BranchOp, cf::CondBranchOp, cf::SwitchOp>(op))
      return giveUp(op, "has a branch of a kind that is not followed");
    // Even an empty loop takes time.
    unspent.add({1});
    const auto take = [&](unsigned successor, std::optional<Register> condition) {
      const Label otherwise = newLabel();
      if (condition)
        jumpUnless(*condition, otherwise, op);
      assign(op->getSuccessor(successor)->getArguments(),
             cast<BranchOpInterface>(op).getSuccessorOperands(successor).getForwardedOperands());
      jump(starts.at(op->getSuccessor(successor)));
      place(otherwise);
    };
    if (auto choice = dyn_cast<cf::SwitchOp>(op); choice && choice.getCaseValues())
      for (auto [number, value] : llvm::enumerate(*choice.getCaseValues()))
        take(number + 1, equals(choice.getFlag(), value.getSExtValue()));
    if (isa<cf::CondBranchOp>(op))
      take(0, read(op->getOperand(0)));
    take(isa<cf::CondBranchOp>(op), std::nullopt);
  }

  Register equals(Value value, int64_t number) {
    return compute(Opcode::Equal, read(value), newRegister(number));
  }

  /// `addBody` gets the label for an unknown condition. An op without effects is then skipped, and
  /// its results are unknown.
  void addStructured(Operation *op, function_ref<void(Label)> addBody) {
    if (slice.hasEffects(op))
      return addBody(0);
    const Label unknown = newLabel(), end = newLabel();
    addBody(unknown);
    jump(end);
    place(unknown);
    for (Value result : op->getResults())
      if (registerOf(result) != kUnknown)
        emit({Opcode::Copy, 64, registerOf(result), kUnknown});
    place(end);
  }

  void addCountedLoop(Operation *loop, Register first, Register bound, Register step, Opcode less,
                      ValueRange initial, Label ifUnknown) {
    Block &body = loop->getRegion(0).front();
    const ValueRange carried = body.getArguments().drop_front();
    const uint8_t bits = widthOf(body.getArgument(0).getType());
    const Register counter = registerOf(body.getArgument(0));
    if (counter == kUnknown)
      return giveUp(loop, "has a loop whose counter is wider than 64 bits");
    emit({Opcode::Copy, 64, counter, first});
    assign(carried, initial);
    const Label end = newLabel(), head = place(newLabel());
    jumpUnless(compute(less, counter, bound, bits), end, loop, ifUnknown);
    addRegion(loop->getRegion(0), carried);
    emit({Opcode::Add, bits, counter, counter, step});
    unspent.add({timing.loopTrip});
    jump(head);
    place(end);
    assign(loop->getResults(), carried);
  }

  void addControl(scf::ForOp loop, Label ifUnknown) {
    const Register first = read(loop.getLowerBound()), bound = read(loop.getUpperBound());
    addCountedLoop(loop, first, bound, read(loop.getStep()),
                   loop.getUnsignedCmp() ? Opcode::LessUnsigned : Opcode::LessSigned,
                   loop.getInitArgs(), ifUnknown);
  }

  void addControl(affine::AffineForOp loop, Label ifUnknown) {
    if (!loop.hasConstantBounds())
      return giveUp(loop, "has an affine loop whose bounds are not constants");
    const Register first = newRegister(loop.getConstantLowerBound());
    const Register bound = newRegister(loop.getConstantUpperBound());
    addCountedLoop(loop, first, bound, newRegister(loop.getStepAsInt()), Opcode::LessSigned,
                   loop.getInits(), ifUnknown);
  }

  void addControl(scf::WhileOp loop, Label ifUnknown) {
    scf::ConditionOp test = loop.getConditionOp();
    assign(loop.getBeforeArguments(), loop.getInits());
    const Label end = newLabel(), head = place(newLabel());
    addRegion(loop.getBefore(), {});
    jumpUnless(read(test.getCondition()), end, loop, ifUnknown);
    assign(loop.getAfterArguments(), test.getArgs());
    addRegion(loop.getAfter(), loop.getBeforeArguments());
    unspent.add({timing.loopTrip});
    jump(head);
    place(end);
    assign(loop.getResults(), test.getArgs());
  }

  void addCase(Register condition, Region &region, Label end, Label ifUnknown) {
    const Label otherwise = newLabel();
    jumpUnless(condition, otherwise, region.getParentOp(), ifUnknown);
    addRegion(region, region.getParentOp()->getResults());
    jump(end);
    place(otherwise);
  }

  void addControl(scf::IfOp choice, Label ifUnknown) {
    const Label end = newLabel();
    addCase(read(choice.getCondition()), choice.getThenRegion(), end, ifUnknown);
    addRegion(choice.getElseRegion(), choice.getResults());
    place(end);
  }

  void addControl(scf::IndexSwitchOp choice, Label ifUnknown) {
    const Label end = newLabel();
    for (auto [value, region] : llvm::zip(choice.getCases(), choice.getCaseRegions()))
      addCase(equals(choice.getArg(), value), region, end, ifUnknown);
    addRegion(choice.getDefaultRegion(), choice.getResults());
    place(end);
  }

  void addCall(func::CallOp call) {
    func::FuncOp callee = slice.bodyOf(call);
    if (!callee)
      return giveUp(call, "leaves a lock, a stream or a register to `" + call.getCallee() + "`");
    if (skeleton.steps.size() > kMaxSkeletonSteps || active.size() > kMaxCallDepth ||
        !active.insert(callee).second)
      return giveUp(call, "calls `" + call.getCallee() + "` recursively, or too many times");
    assign(callee.getArguments(), call.getOperands());
    addRegion(callee.getBody(), call.getResults());
    active.erase(callee);
  }

  // Single ops.

  void add(Operation *op) {
    if (!slice.needs(op) || op->getNumRegions() == 0)
      unspent.add(effortOf(op, timing));
    if (!slice.needs(op))
      return;
    llvm::TypeSwitch<Operation *>(op)
        .Case<scf::ForOp, affine::AffineForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp>(
            [&](auto known) {
              addStructured(op, [&](Label ifUnknown) { addControl(known, ifUnknown); });
            })
        .Case<scf::ExecuteRegionOp, memref::AllocaScopeOp>(
            [&](auto) { addRegion(op->getRegion(0), op->getResults()); })
        .Case([&](func::CallOp call) { addCall(call); })
        .Case([&](aie::UseLockOp use) { addLockUse(use); })
        .Case([&](aie::PutStreamOp) { addStreamUse(op, Opcode::PutStream, op->getOperand(1)); })
        .Case([&](aie::GetStreamOp) { addStreamUse(op, Opcode::GetStream, op->getResult(0)); })
        .Case([&](aie::PutCascadeOp) { emit({Opcode::PutCascade}, op); })
        .Case([&](aie::GetCascadeOp) { emit({Opcode::GetCascade}, op); })
        .Case([&](aie::EventOp event) {
          emit({Opcode::Event, 64, kUnknown, 0, 0, static_cast<uint32_t>(event.getVal())});
        })
        .Case([&](memref::LoadOp load) {
          if (registerOf(load) != kUnknown)
            emit({Opcode::Load, 64, registerOf(load),
                  indexOf(load.getMemRefType(), load.getIndices()), 0, arrayOf(load.getMemRef())},
                 op);
        })
        .Case([&](memref::StoreOp store) {
          emit({Opcode::Store, 64, kUnknown, indexOf(store.getMemRefType(), store.getIndices()),
                read(store.getValue()), arrayOf(store.getMemRef())});
        })
        .Default([&](Operation *) {
          if (op->getNumRegions())
            giveUp(op,
                   "waits inside `" + op->getName().getStringRef() + "`, which is not followed");
          else
            addComputation(op);
        });
  }

  void addLockUse(aie::UseLockOp use) {
    const Opcode opcode = use.isRelease()                          ? Opcode::Release
                          : use.getAction() == LockAction::Acquire ? Opcode::AcquireEqual
                                                                   : Opcode::AcquireAtLeast;
    emit({opcode, 64, kUnknown, read(use.getLock()), read(use.getValue())}, use);
  }

  void addStreamUse(Operation *op, Opcode opcode, Value value) {
    const int64_t words = llvm::divideCeil(bitsOf(value.getType()), 32);
    for (int64_t word = 0; word < words; ++word)
      emit({opcode, 64, kUnknown, words == 1 ? registerOf(value) : kUnknown}, op);
  }

  /// The result of an op that is not modelled stays unknown.
  void addComputation(Operation *op) {
    const Register result = registerOf(op->getResult(0));
    if (result == kUnknown || op->getNumOperands() == 0 ||
        !op->getOperand(0).getType().isIntOrIndex())
      return;
    const SmallVector<Register> in =
        llvm::map_to_vector(op->getOperands(), [&](Value operand) { return read(operand); });
    const uint8_t from = widthOf(op->getOperand(0).getType());
    const uint8_t to = widthOf(op->getResult(0).getType());
    if (const std::optional<BinaryOpcode> binary = binaryOpcodeOf(op))
      emit({binary->opcode, from, result, in[binary->swapsOperands], in[!binary->swapsOperands]});
    else if (isa<arith::SelectOp>(op))
      emit({Opcode::Select, 64, result, in[0], in[1], in[2]});
    else if (isa<arith::ExtUIOp, arith::IndexCastUIOp, index::CastUOp>(op) && from < to)
      emit({Opcode::ZeroExtend, from, result, in[0]});
    else if (isa<CastOpInterface>(op))
      emit({Opcode::Copy, to, result, in[0]});
  }

  Register indexOf(MemRefType type, ValueRange indices) {
    if (indices.empty())
      return newRegister(0);
    Register index = read(indices.front());
    for (auto [size, next] : llvm::drop_begin(llvm::zip(type.getShape(), indices))) {
      index = compute(Opcode::Multiply, index, newRegister(size));
      index = compute(Opcode::Add, index, read(next));
    }
    return index;
  }

  uint32_t arrayOf(Value memref) {
    const auto [entry, isNew] = arrays.try_emplace(memref, skeleton.arrays.size());
    if (!isNew)
      return entry->second;
    check::IntegerArray &array = skeleton.arrays.emplace_back();
    array.elements = cast<MemRefType>(memref.getType()).getNumElements();
    if (auto buffer = memref.getDefiningOp<aie::BufferOp>()) {
      array.owner = coordOf(buffer.getTile());
      array.start = *buffer.getAddress();
      array.elementBytes = elementBits(memref.getType()) / 8;
      if (array.start + uint64_t{array.elements} * array.elementBytes >
          static_cast<uint64_t>(device.spec(*array.owner).memoryBytes))
        array = {};
    } else {
      array.start = skeleton.registers.size();
      skeleton.registers.resize(array.start + array.elements);
    }
    return entry->second;
  }

  aie::CoreOp core;
  const CoreSlice &slice;
  const Device &device;
  const CoreTiming &timing = timingOf(device.arch).core;
  TileCoord tile;
  check::Skeleton skeleton;
  DenseMap<Value, Register> registers;
  DenseMap<Value, uint32_t> arrays;
  SmallVector<uint32_t> labels{0}; ///< The step of each; label 0 stands for giving up.
  DenseSet<Operation *> active;    ///< The functions that are being inlined.
  Effort unspent;
};

} // namespace

check::Skeletons buildSkeletons(aie::DeviceOp device) {
  const CoreSlice slice(device);
  check::Skeletons skeletons;
  for (auto core : device.getOps<aie::CoreOp>())
    if (const std::optional<TileCoord> tile = coordOf(core.getTile()))
      skeletons[*tile] = std::make_shared<check::Skeleton>(SkeletonBuilder(core, slice).build());
  return skeletons;
}

} // namespace tessera
