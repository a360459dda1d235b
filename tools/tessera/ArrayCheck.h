#pragma once

#include "tessera/Program/Program.h"
#include "tessera/Support/Warnings.h"

namespace tessera {

/// Refuses a NumPy array that the argument would misread, and warns of a file that it may.
llvm::Error checkDataFile(llvm::StringRef path, const host::DataFile &file, unsigned number,
                          const BufferArgument &argument, WarningGate &warnings);

} // namespace tessera
