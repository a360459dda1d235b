#include "KernelFrames.h"

#include "ApiFunctions.h"
#include "tessera/Host/Symbols.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace tessera::host {
namespace {
using namespace llvm;

uint64_t plainBytesOf(Type *type, const DataLayout &layout, bool isInArray = false) {
  if (type->isArrayTy())
    return type->getArrayNumElements() * plainBytesOf(type->getArrayElementType(), layout, true);
  if (auto *record = dyn_cast<StructType>(type)) {
    uint64_t bytes = 0;
    if (!record->hasName() || !record->getName().contains(".aie::"))
      for (Type *member : record->elements())
        bytes += plainBytesOf(member, layout, isInArray);
    return bytes;
  }
  return isInArray && !type->isVectorTy() ? layout.getTypeAllocSize(type).getFixedValue() : 0;
}

uint64_t plainBytesOf(const AllocaInst &local) {
  // One that starts as a copy of constants is mostly a table, which the optimiser leaves in data.
  const bool isTable = any_of(local.users(), [](const User *user) {
    const auto *copy = dyn_cast<MemCpyInst>(user);
    return copy && isa<GlobalVariable>(copy->getSource());
  });
  return isTable ? 0 : plainBytesOf(local.getAllocatedType(), local.getDataLayout());
}

/// The most that is live at once. The front end writes scopes out in the order of the source.
uint64_t arrayBytesOf(const Function &function) {
  SmallPtrSet<const AllocaInst *, 8> live;
  uint64_t bytes = 0, most = 0;
  for (const Instruction &instruction : instructions(function)) {
    const auto *marker = dyn_cast<LifetimeIntrinsic>(&instruction);
    const auto *local = dyn_cast<AllocaInst>(marker ? marker->getArgOperand(0) : &instruction);
    if (!local || (!marker && any_of(local->users(), IsaPred<LifetimeIntrinsic>)))
      continue;
    if (marker && marker->getIntrinsicID() == Intrinsic::lifetime_end)
      bytes -= live.erase(local) ? plainBytesOf(*local) : 0;
    else if (live.insert(local).second)
      bytes += plainBytesOf(*local);
    most = std::max(most, bytes);
  }
  return most;
}

} // namespace

void recordFrames(llvm::Module &module) {
  const llvm::CallGraph graph(module);
  llvm::DenseMap<const llvm::Function *, uint64_t> frames;
  // Callees come first, and a recursive call counts for nothing.
  for (auto group = scc_begin(&graph); !group.isAtEnd(); ++group)
    for (const llvm::CallGraphNode *node : *group) {
      const llvm::Function *function = node->getFunction();
      if (!function || isApiFunction(*function))
        continue;
      uint64_t deepest = 0;
      for (const auto &[call, callee] : *node)
        deepest = std::max(deepest, frames.lookup(callee->getFunction()));
      frames[function] = deepest + arrayBytesOf(*function);
    }
  llvm::Type *byte = llvm::Type::getInt8Ty(module.getContext());
  for (const llvm::Function &function : module)
    if (const uint64_t bytes = frames.lookup(&function); bytes > 0 && !function.hasLocalLinkage())
      module.insertGlobalVariable(
          new llvm::GlobalVariable(byte, /*isConstant=*/true, llvm::GlobalValue::WeakAnyLinkage,
                                   llvm::Constant::getNullValue(byte),
                                   kFrameSymbol + Twine(bytes) + "." + function.getName()));
}

} // namespace tessera::host
