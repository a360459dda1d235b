#include "Counters.h"
#include "tessera/Dialect/Marks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

/// A number, or nullopt if it differs between paths.
using Known = std::optional<int64_t>;
/// One entry per counter. Empty where control never arrives.
using State = SmallVector<Known, 8>;

/// Returns whether `into` changed.
bool join(State &into, const State &from) {
  if (into.empty() || from.empty()) {
    into.append(from);
    return !from.empty();
  }
  bool changed = false;
  for (auto [mine, theirs] : llvm::zip(into, from))
    if (mine && mine != theirs) {
      mine.reset();
      changed = true;
    }
  return changed;
}

/// Forward constant propagation through the counters. Blocks keep their states between visits, so
/// the work is linear in the core however deeply its loops nest.
class CounterAnalysis {
public:
  CounterAnalysis(Region &body, ArrayRef<Value> counters) {
    for (auto [index, counter] : llvm::enumerate(counters))
      slots[counter] = index;
    visit(body, State(counters.size()));
  }

  Known valueOf(Value value) const {
    auto found = values.find(value);
    return found == values.end() ? getConstantIntValue(value) : found->second;
  }

private:
  /// Returns the state in which control leaves the region.
  State visit(Region &region, const State &entry) {
    if (region.empty())
      return entry;
    SetVector<Block *> pending;
    if (join(blockEntries[&region.front()], entry))
      pending.insert(&region.front());
    while (!pending.empty()) {
      Block *block = pending.pop_back_val();
      State state = blockEntries[block];
      for (Operation &op : *block)
        if (!state.empty())
          visit(op, state);
      if (block->hasNoSuccessors())
        join(regionExits[&region], state);
      for (Block *successor : block->getSuccessors())
        if (join(blockEntries[successor], state))
          pending.insert(successor);
    }
    return regionExits[&region];
  }

  void visit(Operation &op, State &state) {
    if (auto load = dyn_cast<memref::LoadOp>(op); load && slots.contains(load.getMemRef()))
      values[load] = state[slots[load.getMemRef()]];
    else if (auto store = dyn_cast<memref::StoreOp>(op); store && slots.contains(store.getMemRef()))
      state[slots[store.getMemRef()]] = valueOf(store.getValue());
    else if (isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp>(op))
      visitAlternatives(op, state);
    else if (op.getNumRegions())
      visitLoop(op, state);
    else if (op.getNumResults() == 1 && llvm::any_of(op.getOperands(), [&](Value operand) {
               return values.contains(operand);
             }))
      values[op.getResult(0)] = evaluate(op);
  }

  void visitAlternatives(Operation &op, State &state) {
    State after;
    for (Region &region : op.getRegions())
      join(after, visit(region, state));
    state = after;
  }

  /// Assumes only that the regions run any number of times, in any order.
  void visitLoop(Operation &op, State &state) {
    auto loop = dyn_cast<scf::ForOp>(op);
    std::optional<APInt> trips = loop ? loop.getStaticTripCount() : std::nullopt;
    State afterPass;
    do {
      for (Region &region : op.getRegions())
        join(afterPass, visit(region, state));
    } while (!(trips && trips->isOne()) && join(state, afterPass));
    if (trips && !trips->isZero())
      state = afterPass;
  }

  /// Covers the arithmetic that the fifo lowering does on counters.
  Known evaluate(Operation &op) const {
    SmallVector<int64_t, 3> in;
    for (Value operand : op.getOperands()) {
      Known known = valueOf(operand);
      if (!known)
        return std::nullopt;
      in.push_back(*known);
    }
    return TypeSwitch<Operation *, Known>(&op)
        .Case([&](arith::AddIOp) { return in[0] + in[1]; })
        .Case([&](arith::SubIOp) { return in[0] - in[1]; })
        .Case([&](arith::MulIOp) { return in[0] * in[1]; })
        .Case([&](arith::MaxSIOp) { return std::max(in[0], in[1]); })
        .Case([&](arith::SelectOp) { return in[0] ? in[1] : in[2]; })
        .Case([&](arith::CmpIOp compare) {
          return arith::applyCmpPredicate(compare.getPredicate(), APInt(64, in[0], true),
                                          APInt(64, in[1], true));
        })
        .Default(std::nullopt);
  }

  DenseMap<Value, size_t> slots;
  DenseMap<Value, Known> values;
  DenseMap<Block *, State> blockEntries;
  DenseMap<Region *, State> regionExits;
};

/// Folds `ops` and whatever that makes foldable, and erases those that end up unused.
void simplify(ArrayRef<Operation *> ops) {
  if (ops.empty())
    return;
  MLIRContext *context = ops.front()->getContext();
  RewritePatternSet patterns(context);
  patterns.add(+[](aie::UseLockOp use, PatternRewriter &rewriter) {
    if (use.getAction() != LockAction::AcquireGreaterEqual || !isZeroInteger(use.getValue()))
      return failure();
    rewriter.eraseOp(use);
    return success();
  });
  if (llvm::any_of(ops, llvm::IsaPred<scf::IfOp>))
    scf::IfOp::getCanonicalizationPatterns(patterns, context);
  (void)applyOpPatternsGreedily(
      ops, std::move(patterns),
      GreedyRewriteConfig().setStrictness(GreedyRewriteStrictness::ExistingAndNewOps));
}

/// The ops that compute with a counter's value, and those that feed them, from first to last.
SetVector<Operation *> dependentOps(ArrayRef<Value> counters) {
  SetVector<Operation *> ops;
  for (Value counter : counters)
    ops.insert_range(counter.getUsers());
  for (size_t index = 0; index < ops.size(); ++index)
    for (Value result : ops[index]->getResults())
      if (result.getType().isIntOrIndex())
        ops.insert_range(result.getUsers());
  for (size_t index = 0, end = ops.size(); index < end; ++index)
    for (Value operand : ops[index]->getOperands())
      if (auto constant = operand.getDefiningOp<arith::ConstantOp>())
        ops.insert(constant);
  return ops;
}

} // namespace

Value createCounter(aie::CoreOp core, Location loc) {
  auto builder = OpBuilder::atBlockBegin(&core.getBody().front());
  auto counter = memref::AllocaOp::create(builder, loc, MemRefType::get({}, builder.getI32Type()));
  counter->setAttr(kCounterTag, builder.getUnitAttr());
  memref::StoreOp::create(builder, loc, arith::ConstantIntOp::create(builder, loc, 0, 32), counter);
  return counter;
}

void foldCounters(aie::CoreOp core) {
  SmallVector<Value> counters;
  for (auto alloca : core.getBody().front().getOps<memref::AllocaOp>())
    if (alloca->hasAttr(kCounterTag))
      counters.push_back(alloca);
  if (counters.empty())
    return;

  CounterAnalysis analysis(core.getBody(), counters);
  SetVector<Operation *> affected = dependentOps(counters);
  DenseSet<Operation *> unneeded;
  for (Value counter : counters) {
    bool isRead = false;
    for (Operation *user : counter.getUsers()) {
      auto load = dyn_cast<memref::LoadOp>(user);
      Known known = load ? analysis.valueOf(load) : std::nullopt;
      isRead |= load && !known;
      if (!known)
        continue;
      OpBuilder builder(load);
      auto constant = arith::ConstantIntOp::create(builder, load.getLoc(), *known, 32);
      load.replaceAllUsesWith(constant.getResult());
      affected.insert(constant);
    }
    if (!isRead) {
      unneeded.insert_range(counter.getUsers());
      unneeded.insert(counter.getDefiningOp());
    }
  }
  affected.remove_if([&](Operation *op) { return unneeded.contains(op); });
  for (Operation *op : unneeded)
    op->dropAllReferences();
  for (Operation *op : unneeded)
    op->erase();
  simplify(affected.getArrayRef());
}

} // namespace tessera
