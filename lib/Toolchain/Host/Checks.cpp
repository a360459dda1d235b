#include "Checks.h"

#include "tessera/Cores/Host/Symbols.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace tessera::host {

int32_t siteOf(const llvm::Instruction &instruction) {
  const llvm::MDNode *tag = instruction.getMetadata(kSiteTag);
  return tag ? static_cast<int32_t>(
                   llvm::mdconst::extract<llvm::ConstantInt>(tag->getOperand(0))->getSExtValue())
             : -1;
}

llvm::Instruction *branchToFailure(llvm::Value *condition, llvm::Instruction *before) {
  return llvm::SplitBlockAndInsertIfThen(
      condition, before, /*Unreachable=*/true,
      llvm::MDBuilder(before->getContext()).createUnlikelyBranchWeights());
}

void callFault(llvm::IRBuilder<> &builder, llvm::StringRef format, llvm::Value *first,
               llvm::Value *second) {
  llvm::Type *word = builder.getInt32Ty();
  builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(
                         "__tessera_fault", builder.getVoidTy(), builder.getPtrTy(), word, word,
                         builder.getPtrTy(), word),
                     {builder.CreateGlobalString(format), builder.CreateTrunc(first, word),
                      builder.CreateTrunc(second, word),
                      llvm::Constant::getNullValue(builder.getPtrTy()), builder.getInt32(0)});
}

} // namespace tessera::host
