// Configuration data objects: the files that hold an array's static configuration.
#pragma once

#include "tessera/Formats/Instructions.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tessera {

std::vector<uint32_t> writeCdo(llvm::ArrayRef<ConfigStep> steps);

/// Whether the words start as a CDO does.
bool looksLikeCdo(llvm::ArrayRef<uint32_t> words);
/// Reads the commands that compilers and bootgen write. An error names the byte at fault.
llvm::Expected<Configuration> readCdo(llvm::ArrayRef<uint32_t> words);

} // namespace tessera
