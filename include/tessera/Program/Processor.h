// What host code asks of the processor that runs it. Features have LLVM's names, and lists of them
// are sorted.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace tessera::host {

/// For code that runs where it is compiled.
constexpr llvm::StringLiteral kNativeProcessor = "native";

/// For code that may travel: the one that TESSERA_PROCESSOR names, or else the highest standard
/// level of x86-64 that this processor has. Other architectures have only kNativeProcessor.
llvm::Expected<std::string> portableProcessor();

/// Those that code which is compiled for one of the above may use.
std::vector<std::string> featuresOf(llvm::StringRef processor);

/// Adds those of `more` that a compiler uses unasked. Features for cryptography, virtual machines
/// and the like are left out.
void addFeatures(std::vector<std::string> &features, llvm::ArrayRef<std::string> more);

/// Fails if this processor lacks any. The message continues a file's name.
llvm::Error checkProcessorHas(llvm::ArrayRef<std::string> features);

} // namespace tessera::host
