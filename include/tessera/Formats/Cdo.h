// Configuration data objects: the files that hold an array's static configuration.
#pragma once

#include "tessera/Formats/Instructions.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tessera {

std::vector<uint32_t> writeCdo(llvm::ArrayRef<ConfigStep> steps);
/// The one CDO that bootgen puts into a PDI, given what writeCdo makes of each part.
std::vector<uint32_t> writeMergedCdo(llvm::ArrayRef<Configuration> parts);

/// Whether the words start as a CDO does.
bool looksLikeCdo(llvm::ArrayRef<uint32_t> words);
/// Reads the commands that compilers and bootgen write. An error names the byte at fault.
llvm::Expected<Configuration> readCdo(llvm::ArrayRef<uint32_t> words);
/// The same after `xclbinutil --transform-pdi`, which puts the commands first and their data after.
llvm::Expected<Configuration> readTransformedCdo(llvm::ArrayRef<uint32_t> words,
                                                 size_t commandWords);

} // namespace tessera
