// A core issues one bundle a cycle, with a slot for each of its units. The estimate is that of a
// perfect schedule: a block takes as long as its busiest unit.
#include "CostModel.h"

#include "Abi.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace tessera::host {
namespace {

constexpr uint64_t kLoadUnits = 2;
constexpr uint64_t kAccessBits = 256;
constexpr uint64_t kVectorBits = 512;
/// A jump there and one back, each with five delay slots.
constexpr uint64_t kCallCycles = 12;
/// Division takes one step per bit.
constexpr uint64_t kDivideCycles = 32;
/// The scalar unit has no floating point; such arithmetic goes through the vector unit or a
/// library.
constexpr uint64_t kScalarFloatCycles = 8;

struct UnitLoads {
  uint64_t scalar = 0;
  uint64_t vector = 0;
  uint64_t loads = 0;
  uint64_t stores = 0;
  uint64_t serial = 0; ///< Cycles in which nothing else issues.
};

uint64_t piecesOf(const llvm::Instruction &at, llvm::Type *type, uint64_t pieceBits) {
  return llvm::divideCeil(at.getDataLayout().getTypeSizeInBits(type), pieceBits);
}

void addArithmetic(const llvm::Instruction &instruction, UnitLoads &units) {
  llvm::Type *type = instruction.getType();
  if (llvm::isa<llvm::CmpInst>(instruction) ||
      (llvm::isa<llvm::CallBase>(instruction) && instruction.getNumOperands() > 1))
    type = instruction.getOperand(0)->getType();
  if (type->isVectorTy())
    units.vector += piecesOf(instruction, type, kVectorBits);
  else if (instruction.getOpcode() == llvm::Instruction::FDiv ||
           (instruction.isIntDivRem() && !llvm::isa<llvm::Constant>(instruction.getOperand(1))))
    units.serial += kDivideCycles;
  else if (type->isFloatingPointTy())
    units.scalar += kScalarFloatCycles;
  else
    ++units.scalar;
}

void addCall(const llvm::CallBase &call, UnitLoads &units) {
  if (const auto *fill = llvm::dyn_cast<llvm::MemIntrinsic>(&call)) {
    const auto bytes = fill->getLengthInBytes();
    units.stores += bytes ? llvm::divideCeil(bytes->getZExtValue() * 8, kAccessBits) : 0;
    units.serial += bytes ? 0 : kCallCycles;
    return;
  }
  if (const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call)) {
    if (!intrinsic->isAssumeLikeIntrinsic())
      addArithmetic(call, units);
    return;
  }
  const llvm::Function *callee = call.getCalledFunction();
  // The simulator times its own operations, and the device's compiler inlines local helpers.
  if (callee && (callee->getName().starts_with(kAbiPrefix) || callee->isDiscardableIfUnused()))
    return;
  units.serial += kCallCycles;
}

/// Addressing is part of an access, and integers change width as they are loaded and stored.
bool isFree(const llvm::Instruction &instruction) {
  using namespace llvm;
  if (isa<TruncInst, ZExtInst, SExtInst>(instruction))
    return !instruction.getType()->isVectorTy();
  return isa<PHINode, AllocaInst, GetElementPtrInst, BitCastInst, PtrToIntInst, IntToPtrInst,
             InsertValueInst, ExtractValueInst, FreezeInst>(instruction) ||
         instruction.isTerminator();
}

} // namespace

Cost estimateCost(llvm::iterator_range<llvm::BasicBlock::const_iterator> instructions) {
  UnitLoads units;
  for (const llvm::Instruction &instruction : instructions) {
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
      (llvm::isa<llvm::LoadInst>(instruction) ? units.loads : units.stores) +=
          piecesOf(instruction, llvm::getLoadStoreType(&instruction), kAccessBits);
    else if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction))
      addCall(*call, units);
    else if (!isFree(instruction))
      addArithmetic(instruction, units);
  }
  return {units.serial + std::max({units.scalar, units.vector, units.stores,
                                   llvm::divideCeil(units.loads, kLoadUnits)}),
          units.vector};
}

} // namespace tessera::host
