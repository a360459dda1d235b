// A core issues one bundle a cycle, with a slot for each of its units. A block takes as long as its
// busiest unit, and as much of its latency as the loop around it cannot hide.
#include "CostModel.h"

#include "ApiFunctions.h"
#include "Checks.h"
#include "tessera/Cores/Host/Abi.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace tessera::host {
namespace {

/// How many trips of a scalar loop the device's compiler schedules together.
constexpr uint64_t kInterleavedTrips = 4;
/// Of so many cycles of the less busy units, one does not hide, for lack of a slot, a register or a
/// bank. It is fitted to published kernels.
constexpr uint64_t kCyclesPerClash = 4;

uint64_t piecesOf(const llvm::Instruction &at, llvm::Type *type, uint64_t pieceBits) {
  return llvm::divideCeil(at.getDataLayout().getTypeSizeInBits(type), pieceBits);
}

/// The scalar unit has no floating point, so all but a change of sign or width calls a library.
uint64_t softFloatCycles(const llvm::Instruction &instruction, const CoreTiming &core) {
  using llvm::Instruction;
  switch (instruction.getOpcode()) {
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
    return core.scalarFloat;
  case Instruction::FDiv:
  case Instruction::FRem:
    return 2 * core.scalarFloat;
  case Instruction::FCmp:
  case Instruction::FPToSI:
  case Instruction::FPToUI:
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return core.scalarFloat / 2;
  default:
    const auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    return intrinsic && intrinsic->getIntrinsicID() == llvm::Intrinsic::fmuladd
               ? 2 * core.scalarFloat
               : 0;
  }
}

void addArithmetic(const llvm::Instruction &instruction, const CoreTiming &core, UnitLoads &units) {
  llvm::Type *type = instruction.getType();
  if (llvm::isa<llvm::CmpInst>(instruction) ||
      (llvm::isa<llvm::CallBase>(instruction) && instruction.getNumOperands() > 1))
    type = instruction.getOperand(0)->getType();
  if (type->isVectorTy())
    units.vector += piecesOf(instruction, type, core.vectorBits);
  else if (const uint64_t cycles = softFloatCycles(instruction, core))
    units.serial += cycles;
  else if (instruction.isIntDivRem() && !llvm::isa<llvm::Constant>(instruction.getOperand(1)))
    units.serial += core.divide;
  else
    ++units.scalar;
}

void addAccess(const llvm::Instruction &access, const CoreTiming &core, UnitLoads &units) {
  llvm::Type *type = llvm::getLoadStoreType(&access);
  if (llvm::isa<llvm::StoreInst>(access))
    units.stores += piecesOf(access, type, core.accessBits);
  else // Only one of the load units takes scalars.
    units.loads += type->isVectorTy() ? piecesOf(access, type, core.accessBits) : core.loadUnits;
}

uint64_t latencyOf(const llvm::Instruction &instruction, const CoreTiming &core) {
  return llvm::isa<llvm::LoadInst>(instruction)              ? core.loadLatency
         : instruction.getOpcode() == llvm::Instruction::Mul ? core.multiplyLatency
                                                             : 1;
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
  if (callee && (callee->getName().starts_with(kAbiPrefix) || isInlined(*callee)))
    return;
  units.serial += core.call;
}

/// Addressing is part of an access, and integers change width as they are loaded and stored.
bool isFree(const llvm::Instruction &instruction) {
  using namespace llvm;
  if (isa<TruncInst, ZExtInst, SExtInst>(instruction))
    return !instruction.getType()->isVectorTy();
  // An array of scalars that a variable indexes stays in memory.
  if (const Value *address = getLoadStorePointerOperand(&instruction))
    return getLoadStoreType(&instruction)->isVectorTy()
               ? isLocal(address)
               : isa<AllocaInst>(address->stripInBoundsConstantOffsets());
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

UnitLoads CostModel::measure(Stretch stretch, LoopShapes &shapes) {
  UnitLoads units;
  llvm::DenseMap<const llvm::Value *, uint64_t> readyAt;
  for (const llvm::Instruction &instruction : stretch) {
    uint64_t ready = 0;
    for (const llvm::Value *operand : instruction.operand_values())
      ready = std::max(ready, readyAt.lookup(operand));
    const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (instruction.hasMetadata(kFreeTag))
      continue;
    if (call && call->getCalledFunction() && isApiFunction(*call->getCalledFunction())) {
      addApiCall(*call->getCalledFunction(), units);
    } else if (call) {
      addCall(*call, core, units);
    } else if (!isFree(instruction) && !shapes.comesWithLoop(instruction)) {
      (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) ? addAccess : addArithmetic)(
          instruction, core, units);
      ready += latencyOf(instruction, core);
    }
    readyAt[&instruction] = ready;
    units.latency = std::max(units.latency, ready);
  }
  return units;
}

uint64_t CostModel::cyclesOf(const UnitLoads &units, Schedule schedule) const {
  const std::array busy{units.scalar, units.vector, units.stores,
                        llvm::divideCeil(units.loads, core.loadUnits)};
  const uint64_t busiest = *llvm::max_element(busy);
  const uint64_t all = llvm::sum_of(busy);
  const uint64_t alone = std::max(busiest, units.latency);
  switch (schedule) {
  case Schedule::Straight:
    // Loads come first and stores last, so the units take turns.
    return units.serial + std::max(alone, all);
  case Schedule::Pipelined:
    return units.serial + busiest + (all - busiest) / kCyclesPerClash;
  case Schedule::Interleaved:
    return units.serial + busiest +
           (busiest ? llvm::divideCeil(alone - busiest + core.jump, kInterleavedTrips) : 0);
  case Schedule::InOrder:
    return units.serial + alone;
  case Schedule::Copy:
    return 0;
  }
  llvm_unreachable("no other schedule");
}

uint64_t CostModel::loopCyclesAfter(const llvm::BasicBlock &block, LoopShapes &shapes) const {
  uint64_t cycles = shapes.jumpsBack(block) ? core.jump : 0;
  const llvm::BasicBlock *header = shapes.loopEnteredFrom(block);
  const Schedule schedule = header ? shapes.scheduleOf(*header) : Schedule::Straight;
  if (schedule == Schedule::Pipelined)
    cycles += core.pipelineFill;
  if (schedule == Schedule::Copy)
    cycles += core.loadLatency + llvm::divideCeil(shapes.copiedBits(*header), core.accessBits);
  return cycles;
}

Cost CostModel::estimate(Stretch stretch, LoopShapes &shapes) {
  const llvm::BasicBlock &block = *stretch.begin()->getParent();
  const UnitLoads units = measure(stretch, shapes);
  return {cyclesOf(units, shapes.scheduleOf(block)) +
              (stretch.end() == block.end() ? loopCyclesAfter(block, shapes) : 0),
          units.vector};
}

} // namespace tessera::host
