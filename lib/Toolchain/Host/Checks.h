// What the run-time checks of host code have in common. They take no simulated time.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace tessera::host {

/// Metadata on an instruction that the core would not execute, for the cost model.
constexpr llvm::StringLiteral kFreeTag = "tessera.free";

/// The number in kSiteTag, or -1.
int32_t siteOf(const llvm::Instruction &instruction);

/// Returns the end of a new block that runs in place of `before` if the condition holds, and that
/// must not come to its end.
llvm::Instruction *branchToFailure(llvm::Value *condition, llvm::Instruction *before);

/// A call of __tessera_fault, with no file.
void callFault(llvm::IRBuilder<> &builder, llvm::StringRef format, llvm::Value *first,
               llvm::Value *second);

} // namespace tessera::host
