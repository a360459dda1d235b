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

bool isPlainArray(const AllocaInst &local) {
  Type *type = local.getAllocatedType();
  if (!type->isArrayTy())
    return false;
  while (type->isArrayTy())
    type = type->getArrayElementType();
  // One that starts as a copy of constants is mostly a table, which the optimiser leaves in data.
  return (type->isIntegerTy() || type->isFloatingPointTy()) &&
         none_of(local.users(), [](const User *user) {
           const auto *copy = dyn_cast<MemCpyInst>(user);
           return copy && isa<GlobalVariable>(copy->getSource());
         });
}

uint64_t arrayBytesOf(const Function &function) {
  uint64_t bytes = 0;
  for (const Instruction &instruction : instructions(function))
    if (const auto *local = dyn_cast<AllocaInst>(&instruction); local && isPlainArray(*local))
      bytes += function.getDataLayout().getTypeAllocSize(local->getAllocatedType());
  return bytes;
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
