#include "Instrument.h"

#include "ApiFunctions.h"
#include "BfloatCasts.h"
#include "Checks.h"
#include "CostModel.h"
#include "Divisions.h"
#include "GuardAccesses.h"
#include "Retarget.h"
#include "Shifts.h"
#include "VectorAlignment.h"
#include "tessera/Cores/Host/Abi.h"
#include "tessera/Sim/Core.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace tessera::host {
namespace {
using namespace llvm;

/// A loop with a constant count above this stands for "forever".
constexpr uint64_t kEndlessTrips = 1 << 20;
/// The counts of nested loops multiply, so an outer one is held to this.
constexpr uint64_t kFewTrips = 32;

/// Such a loop gets no yield, which would keep the host from vectorising or unrolling it.
bool endsSoon(const Loop &loop, ScalarEvolution &evolution) {
  const SCEV *trips = evolution.getSymbolicMaxBackedgeTakenCount(&loop);
  if (const auto *constant = dyn_cast<SCEVConstant>(trips))
    return constant->getAPInt().ule(loop.isInnermost() ? kEndlessTrips : kFewTrips);
  return loop.isInnermost() && !isa<SCEVCouldNotCompute>(trips);
}

/// The headers of the loops that must yield.
SmallVector<BasicBlock *> findOpenEndedLoops(Function &function, LoopShapes &shapes) {
  const LoopInfo &loops = shapes.loops;
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> backEdges;
  FindFunctionBackedges(function, backEdges);

  SmallSetVector<BasicBlock *, 8> headers;
  for (auto [from, to] : backEdges) {
    // A cycle with several entries is not a Loop.
    const Loop *loop = loops.isLoopHeader(to) ? loops.getLoopFor(to) : nullptr;
    if (!loop || !loop->contains(from) || !endsSoon(*loop, shapes.evolution))
      headers.insert(const_cast<BasicBlock *>(to));
  }
  return headers.takeVector();
}

/// A counter of TesseraCoreState. Cycles gather in a local variable, which the optimiser can keep
/// in a register or fold into one product per loop. They move on only where other code could look.
class Counter {
public:
  Counter(Function &function, size_t offset) : builder(&function.getEntryBlock().front()) {
    Constant *state = function.getParent()->getOrInsertGlobal(
        kCoreStateSymbol, ArrayType::get(builder.getInt8Ty(), sizeof(TesseraCoreState)));
    shared = builder.CreatePtrAdd(state, builder.getInt64(offset));
    local = builder.CreateAlloca(builder.getInt64Ty());
    builder.CreateStore(builder.getInt64(0), local);
  }

  void charge(Instruction *before, uint64_t cycles) {
    if (cycles == 0)
      return;
    builder.SetInsertPoint(before);
    builder.CreateStore(builder.CreateAdd(load(local), builder.getInt64(cycles)), local);
  }

  /// Returns the cycles since the last call into the simulator.
  Value *publish(Instruction *before) {
    builder.SetInsertPoint(before);
    Value *total = builder.CreateAdd(load(shared), load(local));
    builder.CreateStore(total, shared);
    builder.CreateStore(builder.getInt64(0), local);
    return total;
  }

private:
  Value *load(Value *counter) { return builder.CreateLoad(builder.getInt64Ty(), counter); }

  IRBuilder<> builder;
  Value *shared = nullptr;
  Value *local = nullptr;
};

void yieldWhenDue(BasicBlock &header, Counter &cycles) {
  Instruction *before = &*header.getFirstInsertionPt();
  // Even an empty loop takes time.
  cycles.charge(before, 1);
  Value *total = cycles.publish(before);
  IRBuilder<> builder(before);
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      builder.CreateICmpUGE(total, builder.getInt64(sim::kQuantumCycles)), before, false,
      MDBuilder(header.getContext()).createUnlikelyBranchWeights()));
  builder.CreateCall(
      header.getModule()->getOrInsertFunction("__tessera_yield", builder.getVoidTy()));
}

bool leavesFunction(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call)
    return isa<ReturnInst>(instruction);
  const Function *callee = call->getCalledFunction();
  return !callee ||
         !(callee->isIntrinsic() || isApiFunction(*callee) || call->hasMetadata(kFreeTag));
}

/// Each access to a memref takes the pointer out anew, which hides that a loop leaves it alone.
void hoistMemrefFields(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *field = dyn_cast<ExtractValueInst>(&instruction))
      if (auto *whole = dyn_cast<Instruction>(field->getAggregateOperand());
          whole && !whole->isTerminator() && whole->getParent() != field->getParent())
        field->moveBefore(*whole->getInsertionPointAfterDef());
}

/// By their last instructions. One ends at each call, so that an event comes after the work that
/// precedes it.
SmallVector<std::pair<Instruction *, Cost>>
estimateStretches(Function &function, LoopShapes &shapes, CostModel &costs) {
  SmallVector<std::pair<Instruction *, Cost>> stretches;
  for (BasicBlock &block : function) {
    BasicBlock::const_iterator first = block.begin();
    for (Instruction &last : block) {
      if (!leavesFunction(last) && !last.isTerminator())
        continue;
      const BasicBlock::const_iterator end = std::next(last.getIterator());
      stretches.emplace_back(&last, costs.estimate({first, end}, shapes));
      first = end;
    }
  }
  return stretches;
}

void instrumentFunction(Function &function, TargetLibraryInfo &library, CostModel &costs) {
  tidy(function);
  hoistMemrefFields(function);
  const auto [openEnded, stretches] = [&] {
    LoopShapes shapes(function, library);
    return std::pair(findOpenEndedLoops(function, shapes),
                     estimateStretches(function, shapes, costs));
  }();

  Counter cycles(function, offsetof(TesseraCoreState, cycles));
  Counter vectorCycles(function, offsetof(TesseraCoreState, vectorCycles));
  for (auto [last, cost] : stretches) {
    cycles.charge(last, cost.cycles);
    vectorCycles.charge(last, cost.vectorCycles);
    if (leavesFunction(*last)) {
      cycles.publish(last);
      vectorCycles.publish(last);
    }
    // A function that was declared pure now writes the clock.
    if (auto *call = dyn_cast<CallBase>(last))
      call->removeFnAttr(Attribute::Memory);
  }
  for (BasicBlock *header : openEnded) {
    yieldWhenDue(*header, cycles);
    vectorCycles.publish(&*header->getFirstInsertionPt());
  }
  function.removeFnAttr(Attribute::Memory);
}

} // namespace

void tidy(Function &function) {
  removeUnreachableBlocks(function);
  SmallVector<AllocaInst *> variables;
  for (Instruction &instruction : function.getEntryBlock())
    if (auto *slot = dyn_cast<AllocaInst>(&instruction); slot && isAllocaPromotable(slot))
      variables.push_back(slot);
  DominatorTree dominators(function);
  PromoteMemToReg(variables, dominators);
  for (BasicBlock &block : function) {
    SimplifyInstructionsInBlock(&block);
    ConstantFoldTerminator(&block);
  }
  removeUnreachableBlocks(function);
}

void instrument(llvm::Module &module, Arch arch) {
  const llvm::TargetLibraryInfoImpl libraryFacts(module.getTargetTriple());
  llvm::TargetLibraryInfo library(libraryFacts);
  CostModel costs(arch);
  for (llvm::Function &function : module)
    if (!function.isDeclaration() && !isApiFunction(function))
      instrumentFunction(function, library, costs);
  shiftBothWays(module);
  checkWideDivisions(module);
  guardAccesses(module);
  checkVectorAlignment(module);
  forgetVectorAlignment(module);
  specializeForResetModes(module);
  dissolveApiFunctions(module);
}

void prepareKernel(llvm::Module &module, Arch arch) {
  relaxAssumptions(module);
  instrument(module, arch);
  roundCastsByMode(module);
}

} // namespace tessera::host
