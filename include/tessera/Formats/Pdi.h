// Programmable device images: an array's configuration as its firmware loads it.
#pragma once

#include "tessera/Formats/Instructions.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tessera {

/// The bytes that bootgen makes from one CDO file for each part.
std::string writePdi(llvm::ArrayRef<Configuration> parts);

bool looksLikePdi(llvm::StringRef bytes);
/// Reads a PDI whose partitions are all CDOs, and joins them.
llvm::Expected<Configuration> readPdi(llvm::StringRef bytes);

} // namespace tessera
