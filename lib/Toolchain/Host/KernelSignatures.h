// The types of a kernel's arguments, as a device has them.
#pragma once

#include "tessera/Toolchain/Host/KernelFacts.h"

#include "llvm/IR/Module.h"

namespace tessera::host {

/// Whether only debug information can tell: a 64-bit integer of the host may be `long`, `int64_t`
/// or a small struct.
bool hasAmbiguousType(const llvm::Function &function);

/// `described` is the same function with debug information, if its type is ambiguous. Nothing if
/// the host passes the arguments in another way than they are declared.
std::optional<Signature> signatureOf(const llvm::Function &function,
                                     const llvm::Function *described);

/// Makes each `long` parameter take its sign from bit 31, since a design passes only 32 bits.
void narrowLongParameters(llvm::Function &function, const llvm::Function &described);

} // namespace tessera::host
