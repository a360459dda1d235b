#include "LoopShapes.h"

#include "ApiFunctions.h"
#include "Checks.h"
#include "tessera/Cores/Host/Abi.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

namespace tessera::host {
namespace {
using namespace llvm;

constexpr uint64_t kMostUnrolledCopies = 16;

/// Leaves out the checks that only the simulator makes.
SmallVector<const Instruction *> instructionsOf(const Loop &loop) {
  SmallVector<const Instruction *> all;
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      if (!instruction.hasMetadata(kFreeTag) && !isAssumeLikeIntrinsic(&instruction))
        all.push_back(&instruction);
  return all;
}

bool staysACall(const Instruction *instruction) {
  const auto *call = dyn_cast<CallBase>(instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return call && !(callee && (callee->isIntrinsic() || isInlined(*callee) ||
                              callee->getName().starts_with(kAbiPrefix)));
}

/// Helpers are taken to hold vector code, as they mostly do.
bool usesVectors(const Instruction *instruction) {
  const auto *call = dyn_cast<CallBase>(instruction);
  const auto isVector = [](const Value *value) { return value->getType()->isVectorTy(); };
  return isVector(instruction) || any_of(instruction->operand_values(), isVector) ||
         (call && call->getCalledFunction() && isInlined(*call->getCalledFunction()));
}

bool mayOverlap(const Value *first, const Value *second) {
  // What comes out of a memref is one of the design's buffers, which the compiler can tell apart.
  const auto isApart = [](const Value *object) {
    return isa<ExtractValueInst>(object) ||
           (isa<Argument>(object) && cast<Argument>(object)->hasNoAliasAttr());
  };
  // The compiler sees how the places in one array relate.
  return first != second && !isApart(first) && !isApart(second) &&
         !(isIdentifiedObject(first) && isIdentifiedObject(second));
}

bool mayLoadWhatItStores(ArrayRef<const Instruction *> instructions) {
  SmallVector<const Value *> loaded;
  SmallVector<const Value *> stored;
  for (const Instruction *instruction : instructions)
    if (const Value *address = getLoadStorePointerOperand(instruction);
        address && !isLocal(address))
      getUnderlyingObjects(address, isa<LoadInst>(instruction) ? loaded : stored);
  return any_of(loaded, [&](const Value *source) {
    return any_of(stored, [&](const Value *target) { return mayOverlap(source, target); });
  });
}

} // namespace

bool isInlined(const Function &function) {
  return function.isDiscardableIfUnused() || function.hasFnAttribute(Attribute::AlwaysInline) ||
         isApiFunction(function);
}

bool isLocal(const Value *address) {
  const Value *object = getUnderlyingObject(address);
  const auto *argument = dyn_cast<Argument>(object);
  return isa<AllocaInst>(object) ||
         (argument && (argument->hasByValAttr() || argument->hasStructRetAttr()));
}

LoopShapes::LoopShapes(Function &function, TargetLibraryInfo &library)
    : dominators(function), loops(dominators), assumptions(function),
      evolution(function, library, assumptions, dominators, loops) {}

std::optional<uint64_t> LoopShapes::tripsOf(const Loop &loop) {
  const auto *repeats = dyn_cast<SCEVConstant>(evolution.getBackedgeTakenCount(&loop));
  if (!repeats)
    return std::nullopt;
  return repeats->getAPInt().getLimitedValue(UINT32_MAX) + loop.isRotatedForm();
}

std::optional<uint64_t> LoopShapes::unrolledCopies(const Loop &loop) {
  const std::optional<uint64_t> trips = tripsOf(loop);
  uint64_t inner = 1;
  for (const Loop *child : loop) {
    const std::optional<uint64_t> copies = unrolledCopies(*child);
    if (!copies)
      return std::nullopt;
    inner = std::max(inner, *copies);
  }
  if (!trips || *trips * inner > kMostUnrolledCopies)
    return std::nullopt;
  return *trips * inner;
}

bool LoopShapes::stepsByElement(const Instruction &access, const Loop &loop) {
  const auto *address = dyn_cast<SCEVAddRecExpr>(
      evolution.getSCEV(const_cast<Value *>(getLoadStorePointerOperand(&access))));
  const auto *step = address && address->getLoop() == &loop
                         ? dyn_cast<SCEVConstant>(address->getStepRecurrence(evolution))
                         : nullptr;
  return step &&
         step->getAPInt() ==
             access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access)).getFixedValue();
}

bool LoopShapes::onlyCopies(const Loop &loop) {
  int stores = 0;
  for (const Instruction *instruction : instructionsOf(loop)) {
    stores += isa<StoreInst>(instruction);
    if (isa<LoadInst, StoreInst>(instruction)
            ? !stepsByElement(*instruction, loop)
            : !instruction->isTerminator() && !comesWithLoop(*instruction))
      return false;
    if (const auto *store = dyn_cast<StoreInst>(instruction);
        store && !isa<LoadInst, Constant>(store->getValueOperand()))
      return false;
  }
  return stores == 1 && loop.isInnermost() && loop.getLoopPredecessor() && tripsOf(loop);
}

Schedule LoopShapes::scheduleOf(const Loop &loop) {
  if (!all_of(loop, [&](const Loop *child) { return unrolledCopies(*child).has_value(); }))
    return Schedule::Straight;
  const SmallVector<const Instruction *> body = instructionsOf(loop);
  return any_of(body, staysACall)    ? Schedule::Straight
         : any_of(body, usesVectors) ? Schedule::Pipelined
         : mayLoadWhatItStores(body) ? Schedule::InOrder
         : onlyCopies(loop)          ? Schedule::Copy
                                     : Schedule::Interleaved;
}

Schedule LoopShapes::scheduleOf(const BasicBlock &block) {
  const Loop *loop = loops.getLoopFor(&block);
  while (loop && unrolledCopies(*loop))
    loop = loop->getParentLoop();
  // A helper's straight code becomes part of its caller's, which is mostly an inner loop.
  if (!loop)
    return isInlined(*block.getParent()) && loops.empty() ? Schedule::Pipelined
                                                          : Schedule::Straight;
  const auto [entry, isNew] = schedules.try_emplace(loop);
  if (isNew)
    entry->second = scheduleOf(*loop);
  return entry->second;
}

const BasicBlock *LoopShapes::loopEnteredFrom(const BasicBlock &block) {
  for (const BasicBlock *next : successors(&block))
    if (const Loop *loop = loops.getLoopFor(next);
        loop && !loop->contains(&block) && !unrolledCopies(*loop))
      return next;
  return nullptr;
}

bool LoopShapes::jumpsBack(const BasicBlock &block) {
  const Loop *loop = loops.getLoopFor(&block);
  return loop && loop->isLoopLatch(&block) && !unrolledCopies(*loop) &&
         scheduleOf(block) == Schedule::Straight;
}

uint64_t LoopShapes::copiedBits(const BasicBlock &header) {
  const Loop &loop = *loops.getLoopFor(&header);
  const SmallVector<const Instruction *> body = instructionsOf(loop);
  const Instruction *store = *find_if(body, IsaPred<StoreInst>);
  return *tripsOf(loop) * header.getDataLayout().getTypeStoreSizeInBits(getLoadStoreType(store));
}

bool LoopShapes::followsTrips(const Value *value, const Loop &loop) {
  if (!evolution.isSCEVable(value->getType()))
    return false;
  const SCEV *course = evolution.getSCEV(const_cast<Value *>(value));
  while (const auto *cast = dyn_cast<SCEVCastExpr>(course))
    course = cast->getOperand();
  const auto *steps = dyn_cast<SCEVAddRecExpr>(course);
  return evolution.isLoopInvariant(course, &loop) || (steps && steps->isAffine());
}

bool LoopShapes::comesWithLoop(const Instruction &instruction) {
  const Loop *loop = loops.getLoopFor(instruction.getParent());
  if (!loop || instruction.mayReadOrWriteMemory() || isa<CallBase>(instruction))
    return false;
  if (!isa<ICmpInst>(instruction))
    return followsTrips(&instruction, *loop);
  return loop->isLoopExiting(instruction.getParent()) &&
         all_of(instruction.operand_values(),
                [&](const Value *operand) { return followsTrips(operand, *loop); });
}

} // namespace tessera::host
