#include "BfloatCasts.h"

#include "ApiFunctions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace tessera::host {

void roundCastsByMode(llvm::Module &module) {
  // aie::detail::castToBfloat(float), of tessera/narrowing.h.
  llvm::Function *narrow = module.getFunction("_ZN3aie6detail12castToBfloatEf");
  if (!narrow)
    return;
  for (llvm::Function &function : module) {
    if (isApiFunction(function))
      continue;
    for (llvm::Instruction &cast : llvm::make_early_inc_range(llvm::instructions(function))) {
      if (!llvm::isa<llvm::FPTruncInst, llvm::SIToFPInst, llvm::UIToFPInst>(cast) ||
          !cast.getType()->isBFloatTy())
        continue;
      llvm::IRBuilder<> builder(&cast);
      llvm::Value *wide = builder.CreateCast(llvm::cast<llvm::CastInst>(cast).getOpcode(),
                                             cast.getOperand(0), builder.getFloatTy());
      cast.replaceAllUsesWith(
          builder.CreateBitCast(builder.CreateCall(narrow, wide), cast.getType()));
      cast.eraseFromParent();
    }
  }
}

} // namespace tessera::host
