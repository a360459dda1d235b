// Where `tessera run` gets its program: from a design, or from a container.
#pragma once

#include "RunFlags.h"

#include "llvm/Support/MemoryBuffer.h"

namespace tessera {

/// Null unless the path is that of an xclbin, a PDI or an ELF.
std::unique_ptr<llvm::MemoryBuffer> openContainer(llvm::StringRef path);

// These report their own failures.

std::optional<Program> programOfContainer(const RunFlags &flags, const RunRequest &request,
                                          llvm::StringRef bytes);
/// The design is gone by the time the simulation starts.
std::optional<Program> programOfDesign(RunFlags &flags, CompileRequest request,
                                       WarningGate &warnings, std::string &fingerprint);

} // namespace tessera
