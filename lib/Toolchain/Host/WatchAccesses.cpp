#include "WatchAccesses.h"

#include "ApiFunctions.h"
#include "Checks.h"
#include "Divisions.h"
#include "GuardAccesses.h"
#include "tessera/Cores/Host/Abi.h"
#include "tessera/Cores/Host/Guards.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace tessera::host {
namespace {
using namespace llvm;

struct WatchedAccess {
  Instruction *instruction;
  Value *address;
  Value *bytes;
  bool writes;
};

/// A write of part of a byte loads the other bits only to put them back.
bool keepsOtherBits(Instruction &load) {
  Value *bits = &load;
  for (const unsigned opcode : {Instruction::And, Instruction::Or}) {
    auto *next = bits->hasOneUse() ? cast<Instruction>(bits->user_back()) : nullptr;
    if (!next || next->getOpcode() != opcode)
      return false;
    bits = next;
  }
  auto *store = bits->hasOneUse() ? dyn_cast<StoreInst>(bits->user_back()) : nullptr;
  return store && store->getPointerOperand() == getLoadStorePointerOperand(&load);
}

SmallVector<WatchedAccess> accessesOf(Function &function) {
  SmallVector<WatchedAccess> accesses;
  Type *size = Type::getInt64Ty(function.getContext());
  for (Instruction &instruction : instructions(function)) {
    if (isa<LoadInst>(instruction) && keepsOtherBits(instruction))
      continue;
    if (Value *address = getLoadStorePointerOperand(&instruction)) {
      const TypeSize bytes =
          function.getDataLayout().getTypeStoreSize(getLoadStoreType(&instruction));
      accesses.push_back(
          {&instruction, address, ConstantInt::get(size, bytes), isa<StoreInst>(instruction)});
    }
    if (auto *copy = dyn_cast<MemTransferInst>(&instruction))
      accesses.push_back({copy, copy->getRawSource(), copy->getLength(), false});
    if (auto *fill = dyn_cast<MemIntrinsic>(&instruction))
      accesses.push_back({fill, fill->getRawDest(), fill->getLength(), true});
  }
  return accesses;
}

/// A pointer that a loop advances derives from the one that it starts with.
Value *baseOfAccess(Value *address) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  const bool isClear = objects.size() == 1 && !isa<Instruction>(objects.front());
  return isClear ? const_cast<Value *>(objects.front()) : getUnderlyingObject(address, 0);
}

/// Of an array that lives on the host, not in a tile's memory.
std::optional<uint64_t> ownSizeOf(Value *base, const DataLayout &layout) {
  if (auto *local = dyn_cast<AllocaInst>(base))
    return local->getAllocationSize(layout);
  if (auto *global = dyn_cast<GlobalVariable>(base); global && global->hasInitializer())
    return layout.getTypeAllocSize(global->getValueType());
  return std::nullopt;
}

void checkOwnArray(const WatchedAccess &access, Value *base, uint64_t size) {
  IRBuilder<> builder(access.instruction);
  Value *offset = builder.CreatePtrDiff(builder.getInt8Ty(), access.address, base);
  Value *bytes = builder.CreateZExtOrTrunc(access.bytes, offset->getType());
  Value *limit = builder.getInt64(size);
  Value *strays = builder.CreateOr(builder.CreateICmpUGT(offset, limit),
                                   builder.CreateICmpUGT(builder.CreateAdd(offset, bytes), limit));
  builder.SetInsertPoint(branchToFailure(strays, access.instruction));
  const std::string format = std::string(access.writes ? "writes" : "reads") + " byte {0} of a " +
                             (isa<AllocaInst>(base) ? "stack" : "static") +
                             " array, which has {1} bytes; check its indices and loop bounds";
  callFault(builder, format, offset, limit);
}

void announceAccess(const WatchedAccess &access, Value *base) {
  IRBuilder<> builder(access.instruction);
  builder.CreateCall(access.instruction->getModule()->getOrInsertFunction(
                         kAccessSymbol, builder.getVoidTy(), builder.getPtrTy(), builder.getPtrTy(),
                         builder.getInt64Ty(), builder.getInt32Ty()),
                     {base, access.address,
                      builder.CreateZExtOrTrunc(access.bytes, builder.getInt64Ty()),
                      builder.getInt32(access.writes)});
}

} // namespace

void watchAccesses(llvm::Module &module) {
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    function.removeFnAttr(llvm::Attribute::Memory);
    for (const WatchedAccess &access : accessesOf(function)) {
      llvm::Value *base = baseOfAccess(access.address);
      const std::optional<uint64_t> size = ownSizeOf(base, module.getDataLayout());
      if (!size && base->getName() != kCoreStateSymbol && base->getName() != kUsableSymbol)
        announceAccess(access, base);
      else if (size && access.address != base && !isApiFunction(function))
        checkOwnArray(access, base, *size);
    }
  }
  checkAllDivisions(module);
}

} // namespace tessera::host
