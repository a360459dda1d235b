// A core issues one bundle a cycle, with a slot for each of its units. The estimate is that of a
// perfect schedule: a block takes as long as its busiest unit.
#include "CostModel.h"

#include "ApiFunctions.h"
#include "Checks.h"
#include "tessera/Cores/Host/Abi.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace tessera::host {
namespace {

/// A local variable that holds a vector lives in the device's registers.
bool isLocal(const llvm::Value *address) {
  const llvm::Value *object = llvm::getUnderlyingObject(address);
  const auto *argument = llvm::dyn_cast<llvm::Argument>(object);
  return llvm::isa<llvm::AllocaInst>(object) ||
         (argument && (argument->hasByValAttr() || argument->hasStructRetAttr()));
}

uint64_t piecesOf(const llvm::Instruction &at, llvm::Type *type, uint64_t pieceBits) {
  return llvm::divideCeil(at.getDataLayout().getTypeSizeInBits(type), pieceBits);
}

void addArithmetic(const llvm::Instruction &instruction, const CoreTiming &core, UnitLoads &units) {
  llvm::Type *type = instruction.getType();
  if (llvm::isa<llvm::CmpInst>(instruction) ||
      (llvm::isa<llvm::CallBase>(instruction) && instruction.getNumOperands() > 1))
    type = instruction.getOperand(0)->getType();
  if (type->isVectorTy())
    units.vector += piecesOf(instruction, type, core.vectorBits);
  else if (instruction.getOpcode() == llvm::Instruction::FDiv ||
           (instruction.isIntDivRem() && !llvm::isa<llvm::Constant>(instruction.getOperand(1))))
    units.serial += core.divide;
  else if (type->isFloatingPointTy())
    units.scalar += core.scalarFloat;
  else
    ++units.scalar;
}

void addCall(const llvm::CallBase &call, const CoreTiming &core, UnitLoads &units) {
  if (const auto *fill = llvm::dyn_cast<llvm::MemIntrinsic>(&call)) {
    const auto bytes = fill->getLengthInBytes();
    const uint64_t accesses =
        bytes ? llvm::divideCeil(bytes->getZExtValue() * 8, core.accessBits) : 0;
    const auto *copy = llvm::dyn_cast<llvm::MemTransferInst>(fill);
    units.loads += copy && !isLocal(copy->getSource()) ? accesses : 0;
    units.stores += copy && isLocal(copy->getDest()) ? 0 : accesses;
    units.serial += bytes ? 0 : core.call;
    return;
  }
  if (const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call)) {
    if (!intrinsic->isAssumeLikeIntrinsic())
      addArithmetic(call, core, units);
    return;
  }
  const llvm::Function *callee = call.getCalledFunction();
  // The simulator times its own operations, and the device's compiler inlines local helpers.
  if (callee && (callee->getName().starts_with(kAbiPrefix) || callee->isDiscardableIfUnused()))
    return;
  units.serial += core.call;
}

/// Addressing is part of an access, and integers change width as they are loaded and stored.
bool isFree(const llvm::Instruction &instruction) {
  using namespace llvm;
  if (isa<TruncInst, ZExtInst, SExtInst>(instruction))
    return !instruction.getType()->isVectorTy();
  if (isa<LoadInst, StoreInst>(instruction))
    return getLoadStoreType(&instruction)->isVectorTy() &&
           isLocal(getLoadStorePointerOperand(&instruction));
  return isa<PHINode, AllocaInst, GetElementPtrInst, BitCastInst, PtrToIntInst, IntToPtrInst,
             InsertValueInst, ExtractValueInst, FreezeInst>(instruction) ||
         instruction.isTerminator();
}

} // namespace

void CostModel::addApiCall(const llvm::Function &callee, UnitLoads &units) {
  if (statedCosts.try_emplace(&callee).second) {
    UnitLoads stated;
    for (const llvm::Instruction &instruction : llvm::instructions(callee)) {
      const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      const llvm::Function *next = call ? call->getCalledFunction() : nullptr;
      if (next && isApiFunction(*next)) {
        addApiCall(*next, stated);
      } else if (next && next->getName() == kCostSymbol) {
        for (auto [unit, argument] :
             llvm::zip(std::array{&stated.vector, &stated.loads, &stated.stores}, call->args()))
          if (const auto *amount = llvm::dyn_cast<llvm::ConstantInt>(argument))
            *unit += amount->getZExtValue();
      }
    }
    statedCosts[&callee] = stated;
  }
  const UnitLoads &stated = statedCosts[&callee];
  units.vector += stated.vector;
  units.loads += stated.loads;
  units.stores += stated.stores;
}

Cost CostModel::estimate(llvm::iterator_range<llvm::BasicBlock::const_iterator> instructions) {
  UnitLoads units;
  for (const llvm::Instruction &instruction : instructions) {
    if (instruction.hasMetadata(kFreeTag))
      continue;
    const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call && call->getCalledFunction() && isApiFunction(*call->getCalledFunction()))
      addApiCall(*call->getCalledFunction(), units);
    else if (call)
      addCall(*call, core, units);
    else if (isFree(instruction))
      continue;
    else if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
      (llvm::isa<llvm::LoadInst>(instruction) ? units.loads : units.stores) +=
          piecesOf(instruction, llvm::getLoadStoreType(&instruction), core.accessBits);
    else
      addArithmetic(instruction, core, units);
  }
  return {units.serial + std::max({units.scalar, units.vector, units.stores,
                                   llvm::divideCeil(units.loads, core.loadUnits)}),
          units.vector};
}

} // namespace tessera::host
